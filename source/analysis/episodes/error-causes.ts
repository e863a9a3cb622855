export type ErrorCause = {readonly pattern: RegExp; readonly what: string; readonly advice: string};

/** Tool errors that a change of set-up can prevent. Reports name the cause, and so never quote an error. */
export const ERROR_CAUSES = {
  unread: {
    pattern: /has not been read yet/,
    what: 'an edit was refused because the file had not been read',
    advice: 'Tell the agent, in its instructions, to read a file with its own tool before editing it.',
  },
  stale: {
    pattern: /modified since read|unexpectedly modified/,
    what: 'an edit was refused because the file had changed since it was read',
    advice: 'Look for a formatter, a hook or another session that rewrites files in mid-turn.',
  },
  permission: {
    pattern: /requested permissions|requires? approval|^Permission (?:to use|for this)/,
    what: 'a call was refused for lack of permission',
    advice: "Allow the refused calls that you want, and name the others in the agent's instructions.",
  },
  rejected: {
    pattern: /^Rejected by the user|^The user doesn't want to/,
    what: 'the user rejected a call',
    advice: "Put what you keep rejecting in the agent's instructions or a deny rule.",
  },
  missingCommand: {
    pattern: /command not found|is not recognized as/,
    what: 'a command was not installed',
    advice: "Install the missing commands, or name the right ones in the agent's instructions.",
  },
  largeFile: {
    pattern: /exceeds maximum allowed/,
    what: 'a file was too large to read whole',
    advice: 'Split the large files, or tell the agent to search them and read ranges.',
  },
  timeout: {
    pattern: /[Cc]ommand timed out/,
    what: 'a command timed out',
    advice: 'Have slow commands run in the background, or raise their timeout.',
  },
} as const satisfies Record<string, ErrorCause>;

export type CauseName = keyof typeof ERROR_CAUSES;
const CAUSE_NAMES = Object.keys(ERROR_CAUSES) as CauseName[];

export const causesOf = (summary: string): CauseName[] =>
  CAUSE_NAMES.filter((name) => ERROR_CAUSES[name].pattern.test(summary));
