import {toMillis} from '../../base/files/fields.js';
import {type Body} from '../entry.js';
import {type HookOutcome} from '../hooks/bodies.js';
import {eventOf, HOOK_EVENTS, outcomeOfExit} from '../hooks/hook-events.js';

const LINE_START = /^\uFEFF?(\d{4}-\d\d-\d\dT[\d:.]+Z) \[[A-Z]+\] /;
// Events that fire outside a turn, such as SessionEnd, have no "Hooks: " before them and no time after them.
const RUN_START = /^(?:Hooks: )?([A-Z][A-Za-z]+(?::[^[\n]*?)?) \[/;
const RUN_END = /\] (?:\(plugin ([^\s@)]+)[^\s)]*\) )?([a-z][a-z\d -]{4,60}?)(?: \((\d+)ms\))?$/;
const EXIT = /^(?:finished|completed) with status (-?\d+)$/;
const OTHER_ENDINGS: ReadonlyArray<readonly [RegExp, HookOutcome]> = [
  [/^timed out/, 'timeout'],
  [/^moved to the background/, 'started'],
  [/^cancelled/, 'cancelled'],
  [/^failed|with status/, 'error'],
];
const LONGEST_END = 300;

/** A message with a line break in it is logged as a JSON string. */
function unquoted(message: string): string {
  try {
    return message.startsWith('"') ? (JSON.parse(message) as string) : message;
  } catch {
    return '';
  }
}

/** The hook run that a line of `debug/<session id>.txt` reports. Nearly all lines are about something else. */
export function classifyDebugLine(line: string): Body[] {
  const start = LINE_START.exec(line);
  const message = start ? unquoted(line.slice(start[0].length).trimEnd()) : '';
  const head = RUN_START.exec(message.slice(0, 300));
  const end = head && RUN_END.exec(message.slice(-LONGEST_END));
  if (!start || !head || !end) return [];
  const [ending, plugin, words = '', milliseconds] = end;
  const status = EXIT.exec(words)?.[1];
  const exitCode = status === undefined ? undefined : Number(status);
  const known =
    exitCode === undefined ? OTHER_ENDINGS.find(([pattern]) => pattern.test(words))?.[1] : outcomeOfExit(exitCode);
  // A line with a time is a run even when a later release words its ending anew.
  const outcome = known ?? (milliseconds && message.startsWith('Hooks: ') ? 'ok' : undefined);
  const name = head[1]!;
  const command = message.slice(head[0].length, -ending.length);
  const isHookLine = message.startsWith('Hooks: ') || HOOK_EVENTS.has(eventOf(name));
  if (!command || !outcome || !isHookLine) return [];
  return [
    {
      kind: 'trace',
      form: 'debug',
      at: toMillis(start[1]),
      event: eventOf(name),
      name,
      command,
      plugin,
      outcome,
      exitCode,
      // The time beside a run that went to the background is only how long it took to start.
      durationMs: milliseconds && outcome !== 'started' ? Number(milliseconds) : undefined,
      text: '',
    },
  ];
}
