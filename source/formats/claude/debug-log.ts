import {toMillis} from '../../base/files/fields.js';
import {type Body} from '../entry.js';
import {type HookOutcome} from '../hooks/bodies.js';
import {eventOf, outcomeOfExit} from '../hooks/hook-events.js';

const LINE_START = /^\uFEFF?(\d{4}-\d\d-\d\dT[\d:.]+Z) \[[A-Z]+\] /;
// Events that fire outside a turn, such as SessionEnd, have no "Hooks: " before them and no time after them.
const RUN_START = /^(?:Hooks: )?([A-Z][A-Za-z]+(?::[^[\n]*?)?) \[/;
const RUN_END =
  /\] (?:\(plugin ([^\s@)]+)[^\s)]*\) )?(?:(?:finished|completed) with status (-?\d+|null)|(timed out) after \d+ms|(moved to the background)|cancelled|aborted)(?: \((\d+)ms\))?$/;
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
  const [ending, plugin, status, timedOut, backgrounded, milliseconds] = end;
  const exitCode = status && status !== 'null' ? Number(status) : undefined;
  const unfinished: HookOutcome = timedOut ? 'timeout' : backgrounded ? 'started' : 'cancelled';
  const name = head[1]!;
  const command = message.slice(head[0].length, -ending.length);
  if (!command) return [];
  return [
    {
      kind: 'trace',
      form: 'debug',
      at: toMillis(start[1]),
      event: eventOf(name),
      name,
      command,
      plugin,
      outcome: exitCode === undefined ? unfinished : outcomeOfExit(exitCode),
      exitCode,
      // The time beside a run that went to the background is only how long it took to start.
      durationMs: milliseconds && !backgrounded ? Number(milliseconds) : undefined,
      text: '',
    },
  ];
}
