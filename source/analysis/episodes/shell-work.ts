/** What a shell command can be seen to do. */
const PATTERNS = {
  ships:
    /\bgit (?:-C \S+ )?(?:commit|push|merge |rebase)|\bgh (?:pr (?:create|merge)|release create)|\b(?:npm|cargo) publish/,
  reverts: /\bgit (?:revert|restore (?!--staged)|checkout (?:HEAD )?-- |reset --hard)/,
  edits: /\b(?:sed -i|perl -\w*pi|git (?:mv|rm|apply) |apply_patch|cat >+ ?(?!\/tmp)[\w./])/,
  reads: /^(?:rg|grep|cat|sed -n|nl|find|git (?:diff|log|show|blame)|gh \w+ (?:view|diff)) /m,
  moves: /\bmv /,
  deletes: /\brm (?!(?:-\w+ )?\/tmp)/,
  watches:
    /\b(?:gh (?:run|pr checks)|(?:docker|compose|kubectl) (?:logs|ps|get)|tail -\w* ?\d* \S+\.log|tail -f|sleep \d\d|ps aux|journalctl|squeue|nvidia-smi)/,
  filesIssue: /\bgh issue (?:create|edit)/,
  setsUp:
    /\b(?:(?:npm|pnpm|pip3?|brew|apt|apt-get|winget) (?:install|add)|git (?:clone|pull|stash|init)|run (?:dev|start)|npm start|compose up)/,
} as const;

export type ShellWork = {
  readonly did: (work: keyof typeof PATTERNS) => boolean;
  /** The subject line of the first commit. */
  readonly commitSubject: () => string | undefined;
};

// The rest of a long command is the text of a script, a file or a message.
const COMMAND_CHARACTERS = 400;
const COMMIT_SUBJECT = /git commit [^\n]*?-\w*m ?["'](?:\$\(cat <<\S+\s+)?([^\n"']{1,80})/;

/** Each answer is searched for when it is asked for, as most turns need few of them. */
export function shellWorkOf(commands: readonly string[]): ShellWork {
  const text = commands.map((command) => command.slice(0, COMMAND_CHARACTERS)).join('\n');
  return {did: (work) => PATTERNS[work].test(text), commitSubject: () => COMMIT_SUBJECT.exec(text)?.[1]};
}
