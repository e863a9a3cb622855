import {earliestFirst, firstIndexWhere} from '../base/collections.js';
import {entriesOfKind, type Entry} from '../formats/entry.js';

/** Two loggers stamp one event a little apart, and some cut times to whole seconds. */
const SAME_EVENT_WITHIN_MS = 2000;
/** These never fire twice alike with nothing between, so a repeat can only be a second logger's line. */
const SINGLE_EVENTS = new Set(['SessionStart', 'UserPromptSubmit', 'SessionEnd']);
const TURN_EVENTS = new Set([...SINGLE_EVENTS, 'Stop', 'PreToolUse']);

const isLogged = (entry: Entry): boolean =>
  entry.kind === 'event' || (entry.kind === 'trace' && (entry.form === 'invocation' || entry.form === 'debug'));

function loggedKey(entry: Entry): string {
  if (entry.kind === 'event')
    return `${entry.event} ${entry.callId} ${entry.agent ?? entry.internalAgent} ${entry.value}`;
  const {name, at, command, firing, durationMs} = entry as Entry<'trace'>;
  return `${name} ${at} ${command} ${firing} ${durationMs}`;
}

/**
 * The extra lines of loggers that share one file. Events that cannot repeat show how many loggers there are, and of
 * the events that can, such as a Stop that was blocked, one line in that many is kept.
 */
function* repeatsWithinLog(events: ReadonlyArray<Entry<'event'>>): Generator<Entry> {
  const callLines = new Map<string, number>();
  const streaks = new Map<string, {readonly at: number; lines: number}>();
  let loggers = 1;
  for (const entry of events) {
    const {event, callId, at = 0} = entry;
    const key = loggedKey(entry) + (callId ? '' : entry.text.slice(0, 200));
    let streak = streaks.get(key);
    if (!streak || at - streak.at > SAME_EVENT_WITHIN_MS) {
      if (!entry.agent && TURN_EVENTS.has(event) && !callLines.has(key)) streaks.clear();
      streaks.set(key, (streak = {at, lines: 0}));
    }
    const earlier = callId ? (callLines.get(key) ?? 0) : streak.lines++;
    if (callId) callLines.set(key, earlier + 1);
    const isSingle = callId !== undefined || SINGLE_EVENTS.has(event);
    if (isSingle && !callId && earlier === 0) loggers = 1;
    if (isSingle) loggers = Math.max(loggers, earlier + 1);
    if (isSingle ? earlier > 0 : earlier % loggers > 0) yield entry;
  }
}

/** Lines of logs kept beside the transcript have no uuid, so those that repeat another are found by content. */
export function repeatedLogLines(files: ReadonlyArray<readonly Entry[]>): Set<Entry> {
  const logs = files.map((entries) => entries.filter(isLogged)).filter(({length}) => length > 0);
  const repeated = new Set(logs.flatMap((log) => [...repeatsWithinLog(entriesOfKind(log, 'event'))]));
  if (logs.length < 2) return repeated;
  const distinct = logs.flat().filter((line) => !repeated.has(line));
  for (const alike of Map.groupBy(distinct, loggedKey).values()) {
    const times: number[] = [];
    // For each log, how many of the distinct lines so far it has accounted for.
    const passed = new Map<string, number>();
    for (const line of alike.sort(earliestFirst)) {
      const at = line.at ?? Infinity;
      const firstNear = firstIndexWhere(times, (time) => time >= at - SAME_EVENT_WITHIN_MS);
      const next = Math.max(firstNear, passed.get(line.file) ?? 0);
      if (next < times.length) repeated.add(line);
      else times.push(at);
      passed.set(line.file, next + 1);
    }
  }
  return repeated;
}
