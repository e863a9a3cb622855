import {entriesOfKind, hookStagesOf, type Entry} from '../../formats/entry.js';
import {firingValue, isToolEvent} from '../../formats/hooks/hook-events.js';
import {type HookRun} from './hook-run.js';

/** When an entry was written, or with no times to go by, on which line. */
export type EntryClock = (entry: Pick<Entry, 'at' | 'file' | 'line'>) => number | undefined;

type CallSpan = {
  readonly call: Entry<'call'>;
  readonly result?: Entry<'result'>;
  readonly from: number;
  readonly to: number;
};

/** The scripts of one firing are started together. */
const STARTED_TOGETHER_MS = 100;
/** More than ever run at once. Calls that never got a result would otherwise pile up. */
const MOST_OPEN_CALLS = 100;

function callSpans(entries: readonly Entry[], clock: EntryClock): CallSpan[] {
  const results = new Map(entriesOfKind(entries, 'result').map((result) => [result.callId, result]));
  return entriesOfKind(entries, 'call')
    .flatMap((call) => {
      const [from, result] = [clock(call), results.get(call.callId)];
      return from === undefined ? [] : {call, result, from, to: (result && clock(result)) ?? Infinity};
    })
    .sort((a, b) => b.from - a.from);
}

function canFire(event: string, {result}: CallSpan): boolean {
  const stage = event.startsWith('Post') ? 'Post' : 'Pre';
  if (!hookStagesOf(result).includes(stage)) return false;
  return !result || stage === 'Pre' || result.isError === (event === 'PostToolUseFailure');
}

/**
 * Gives a firing to each line of a debug log or a stream, oldest first. On a tool event that is the call of that tool
 * which was under way, lacks the command and ended soonest. Other lines share one when they started together.
 */
export function assignFirings(
  lines: readonly HookRun[],
  recorded: readonly HookRun[],
  entries: readonly Entry[],
  clock: EntryClock,
): void {
  const keyOf = ({event, command}: HookRun, firing: string): string => `${event} ${firing} ${command}`;
  const taken = new Set(recorded.map((run) => keyOf(run, run.firing)));
  const isFree = (line: HookRun, firing: string): boolean => !line.command || !taken.has(keyOf(line, firing));
  const upcoming = Map.groupBy(callSpans(entries, clock), ({call}) => call.name);

  for (const [name, alike] of Map.groupBy(lines, (line) => line.name)) {
    const waiting = isToolEvent(alike[0]!.event) ? [...(upcoming.get(firingValue(name) ?? '') ?? [])] : [];
    let open: CallSpan[] = [];
    let last: {readonly firing: string; readonly start: number} | undefined;
    for (const line of alike) {
      const at = clock({...line.sources[0], at: line.at});
      if (at === undefined) continue;
      while (waiting.length > 0 && waiting.at(-1)!.from <= at) open.push(waiting.pop()!);
      open = open.filter(({to}) => to >= at).slice(-MOST_OPEN_CALLS);
      const [span] = open
        .filter((candidate) => canFire(line.event, candidate) && isFree(line, candidate.call.callId))
        .sort((a, b) => a.to - b.to || 0);
      const start = at - (line.durationMs ?? 0);
      if (span) {
        line.firing = span.call.callId;
        line.agent = span.call.agent;
      } else if (last && Math.abs(start - last.start) <= STARTED_TOGETHER_MS && isFree(line, last.firing)) {
        line.firing = last.firing;
      } else last = {firing: line.firing, start};
      taken.add(keyOf(line, line.firing));
    }
  }
}
