import {parse} from 'shell-quote';

export const RECORDER_ENTRY = 'observer-tui.cjs';

export type RecorderOptions = {readonly runsDir?: string; readonly episodesDir?: string; readonly client?: string};

/** A hook that `install` wrote: the file that it runs, and its flags. */
export type RecorderCall = RecorderOptions & {readonly entry: string};

const FLAGS = {client: '--client', runsDir: '--runs-dir', episodesDir: '--episodes-dir'} as const;
const OPTIONS = Object.keys(FLAGS) as Array<keyof RecorderOptions>;

export const recorderArgs = (call: RecorderCall): string[] => [
  call.entry,
  'record',
  ...OPTIONS.flatMap((option) => (call[option] ? [FLAGS[option], call[option]] : [])),
];

/** Double quotes read the same in sh, PowerShell and cmd, unless the word has a character that they would expand. */
function shellWord(word: string): string {
  if (/^[\w/.:-]+$/.test(word)) return word;
  if (!/["“”„$`\\]/.test(word)) return `"${word}"`;
  // sh and PowerShell escape an apostrophe differently, but both join quoted pieces that follow a bare character.
  const [, start, rest] = /^([\w/]?)(.*)$/s.exec(word)!;
  return start + rest!.replace(/(['‘’‚‛]+)|[^'‘’‚‛]+/g, (piece, marks) => (marks ? `"${piece}"` : `'${piece}'`));
}

/** For a client whose handlers take no `args`. */
export const shellCommand = (args: readonly string[]): string => ['node', ...args.map(shellWord)].join(' ');

function wordsOf(command: string): unknown[] {
  try {
    return parse(command, () => ({isVariable: true}));
  } catch {
    return [];
  }
}

/** Reads a handler that `install` wrote, in any version and on any machine. One that also does more is the user's. */
export function recorderCall({command, args}: {command?: unknown; args?: unknown}): RecorderCall | undefined {
  if (typeof command !== 'string' || !command.startsWith('node')) return undefined;
  const words = Array.isArray(args) ? [command, ...(args as unknown[])] : wordsOf(command);
  if (!words.every((word) => typeof word === 'string')) return undefined;
  const [program, entry = '', verb, ...flags] = words;
  if (program !== 'node' || !entry.endsWith(`/recorder/${RECORDER_ENTRY}`) || verb !== 'record') return undefined;
  const call: {-readonly [Key in keyof RecorderCall]: RecorderCall[Key]} = {entry};
  for (let index = 0; index < flags.length; index += 2) {
    const option = OPTIONS.find((name) => FLAGS[name] === flags[index]);
    if (!option || !flags[index + 1]) return undefined;
    call[option] = flags[index + 1];
  }
  return call;
}

export const recorderCallOf = (handler: {program: string; args?: readonly string[]}): RecorderCall | undefined =>
  recorderCall({command: handler.program, args: handler.args});

export const isRecorder = (handler: {program: string; args?: readonly string[]}): boolean =>
  recorderCallOf(handler) !== undefined;
