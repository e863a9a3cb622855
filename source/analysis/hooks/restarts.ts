import {firstIndexWhere} from '../../base/collections.js';
import {type Row, type Session} from '../../session/model.js';

/** Where one process of the client ended and the next took the session up. */
export type Restarts = {
  /** Set for a fork that holds no copy of its origin's rows. */
  readonly opening?: 'fork';
  /** The last row of each process that is known to have exited. */
  readonly ends: ReadonlySet<Row>;
  /** The first row of each later process, and how it came by the session. */
  readonly starts: ReadonlyMap<Row, 'resume' | 'fork'>;
};

const opensTurn = (row: Row): boolean => row.kind === 'prompt' || (row.kind === 'notice' && row.isSubmitted === true);

export function restartsOf({main, exits, copiedFrom, forkOf}: Session): Restarts {
  const ends = new Set<Row>();
  const starts = new Map<Row, 'resume' | 'fork'>();
  const exitsByFile = Map.groupBy(exits, ({file}) => file);
  const hasExitBetween = ({source}: Row, next?: Row): boolean => {
    const inFile = exitsByFile.get(source.file) ?? [];
    const exit = inFile[firstIndexWhere(inFile, ({line}) => line > source.line)];
    return exit !== undefined && (!next || (next.source.file === source.file && exit.line < next.source.line));
  };
  const records = main.rows.filter((row) => (row.kind === 'hook' ? row.run : row).uuid !== undefined);
  for (const [index, row] of exits.length > 0 ? records.entries() : []) {
    const next = records[index + 1];
    if (!hasExitBetween(row, next)) continue;
    ends.add(row);
    if (next) starts.set(next, 'resume');
  }
  const copiedUntil = copiedFrom ? (copiedFrom.at ?? -Infinity) : Infinity;
  // A killed process leaves no exit, but the next one closes the call that it was in.
  for (const [index, row] of records.entries()) {
    const result = row.kind === 'tool' ? row.call.result : undefined;
    if (!result?.isAbandoned || (copiedFrom && (row.at ?? 0) <= copiedUntil)) continue;
    const next = records.find(({source}, later) => later > index && source.line > result.line);
    if (next) starts.set(next, 'resume');
  }
  const firstOwn = records.find((row) => opensTurn(row) && (row.at ?? -Infinity) > copiedUntil);
  if (firstOwn) starts.set(firstOwn, 'fork');
  return {opening: forkOf && !copiedFrom ? 'fork' : undefined, ends, starts};
}

const timesOf = (items: ReadonlyArray<{readonly at?: number}>): number[] =>
  items.flatMap(({at}) => at ?? []).sort((a, b) => a - b);

const latestBefore = (times: readonly number[], at: number): number =>
  times[firstIndexWhere(times, (time) => time >= at) - 1] ?? -Infinity;

const earliestFrom = (times: readonly number[], at: number): number =>
  times[firstIndexWhere(times, (time) => time >= at)] ?? Infinity;

/** Numbers the client's processes in a session: equal for two times when no start lies between them. */
export function processFinder(
  {main, events, hookRuns}: Session,
  {starts}: Restarts,
): (at: number | undefined) => number {
  const logged = timesOf([
    ...events.filter(({event, value}) => event === 'SessionStart' && value !== 'compact'),
    ...hookRuns.filter(({event, name}) => event === 'SessionStart' && name !== event && !name.endsWith(':compact')),
  ]);
  const spoken = starts.size > 0 ? main.rows.filter(({kind}) => ['prompt', 'reply', 'tool'].includes(kind)) : [];
  const [said, replies] = [timesOf(spoken), timesOf(spoken.filter(({kind}) => kind !== 'prompt'))];
  const times = new Set(logged);
  for (const at of timesOf([...starts.keys()])) {
    // A start that a log has timed comes a little before the first row of its process.
    if (latestBefore(logged, at) > latestBefore(replies, at)) continue;
    // It comes after a row with which the client closed an unfinished turn.
    if (earliestFrom(logged, at) < earliestFrom(said, at)) times.delete(earliestFrom(logged, at));
    times.add(at);
  }
  const inOrder = [...times].sort((a, b) => a - b);
  return (at) => firstIndexWhere(inOrder, (time) => time > (at ?? -Infinity));
}
