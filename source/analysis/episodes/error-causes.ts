export type ErrorCause = {readonly pattern: RegExp; readonly what: string; readonly advice: string};

/** Tool errors that a change of set-up can prevent. Reports name the cause, and so never quote an error. */
export const ERROR_CAUSES = {
  unread: {
    pattern: /has not been read yet/,
    what: 'an edit was refused because the file had not been read',
    advice: 'Say in CLAUDE.md that a file is read with Read, not through the shell, before it is edited.',
  },
  stale: {
    pattern: /modified since read|unexpectedly modified/,
    what: 'an edit was refused because the file had changed since it was read',
    advice: 'Look for a formatter, a hook or another session that rewrites files in mid-turn.',
  },
  permission: {
    pattern: /requested permissions|requires? approval|^Permission (?:to use|for this)/,
    what: 'a call was refused for lack of permission',
    advice: 'Allow the calls that you want in permissions.allow, and name the others in CLAUDE.md.',
  },
  rejected: {
    pattern: /^Rejected by the user|^The user doesn't want to/,
    what: 'the user rejected a call',
    advice: 'Read what was rejected: anything that recurs belongs in CLAUDE.md or a deny rule.',
  },
  missingCommand: {
    pattern: /command not found|is not recognized as/,
    what: 'a command was not installed',
    advice: 'Install it, or name the right command in CLAUDE.md.',
  },
  largeFile: {
    pattern: /exceeds maximum allowed/,
    what: 'a file was too large to read whole',
    advice: 'Split the file, or say in CLAUDE.md to search it and read ranges.',
  },
  timeout: {
    pattern: /Command timed out/,
    what: 'a command timed out',
    advice: 'Have it run in the background, or raise BASH_DEFAULT_TIMEOUT_MS.',
  },
} as const satisfies Record<string, ErrorCause>;

export type CauseName = keyof typeof ERROR_CAUSES;
const CAUSE_NAMES = Object.keys(ERROR_CAUSES) as CauseName[];

export const causesOf = (summary: string): CauseName[] =>
  CAUSE_NAMES.filter((name) => ERROR_CAUSES[name].pattern.test(summary));
