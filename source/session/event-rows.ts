import {earliestFirst, firstIndexWhere} from '../base/collections.js';
import {type Entry} from '../formats/entry.js';
import {EventJoiner, type CallIndex} from './event-joiner.js';
import {isHidden, type Row} from './model.js';

const CLOSING_EVENT = /^(?:Stop|StopFailure|SubagentStop|SessionEnd|PostCompact|PostToolBatch|Notification)$/;

/** For each row, the latest time so far: transcript times can go backwards, and a fork's bookkeeping precedes its copies. */
export function runningTimes(rows: readonly Row[]): number[] {
  let latest = -Infinity;
  return rows.map((row) => (latest = Math.max(latest, isHidden(row) ? -Infinity : (row.at ?? -Infinity))));
}

/** `rows` with more rows put before the given indexes. */
function withInserted(rows: readonly Row[], insertions: ReadonlyArray<readonly [number, Row]>): Row[] {
  const before = Map.groupBy(insertions, ([index]) => index);
  const merged: Row[] = [];
  for (let index = 0; index <= rows.length; index++) {
    for (const [, row] of before.get(index) ?? []) merged.push(row);
    if (index < rows.length) merged.push(rows[index]!);
  }
  return merged;
}

export function withInsertedByTime(rows: Row[], added: readonly Row[]): Row[] {
  if (added.length === 0) return rows;
  const times = runningTimes(rows);
  const inOrder = added.toSorted(earliestFirst);
  return withInserted(
    rows,
    inOrder.map((row) => [firstIndexWhere(times, (at) => at > (row.at ?? Infinity)), row]),
  );
}

/** Joins a thread's events to its rows by id, else by content; the rest are placed by time, in their own order. */
export function withEvents(rows: Row[], logged: ReadonlyArray<Entry<'event'>>, calls: CallIndex): Row[] {
  if (logged.length === 0) return rows;
  // One log's own order is better evidence than its times; several logs have only their times in common.
  const events = logged[0]!.file === logged.at(-1)!.file ? logged : logged.toSorted(earliestFirst);
  const joiner = new EventJoiner(rows, events, calls);
  const indexOf = new Map(rows.map((row, index) => [row, index]));
  const joined = events.map((event) => ({event, ...joiner.rowFor(event)}));

  // An event cannot come after the row that a later event opens.
  let ceiling = rows.length;
  const ceilings = joined.toReversed().map(({row, event}) => {
    const opensRow = event.event === 'PreToolUse' || event.event === 'UserPromptSubmit';
    return (ceiling = Math.min(ceiling, (opensRow ? indexOf.get(row) : undefined) ?? ceiling));
  });
  ceilings.reverse();

  const times = runningTimes(rows);
  const insertions: Array<[number, Row]> = [];
  let floor = 0;
  for (const [position, {event, row, isNew}] of joined.entries()) {
    if (!isNew) {
      floor = Math.max(floor, (indexOf.get(row) ?? -1) + 1);
      continue;
    }
    // Loggers cut times to whole seconds, which would put a Stop before the reply that it follows.
    const isCut = event.at !== undefined && event.at % 1000 === 0 && CLOSING_EVENT.test(event.event);
    const at = (event.at ?? -Infinity) + (isCut ? 1000 : 0);
    const byTime = firstIndexWhere(times, (time) => time >= at);
    floor = Math.max(floor, Math.min(byTime, ceilings[position]!));
    insertions.push([floor, row]);
  }
  return withInserted(rows, insertions);
}
