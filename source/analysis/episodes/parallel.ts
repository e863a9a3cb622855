export type TurnSpan = {
  readonly sessionId: string;
  readonly project?: string;
  readonly startedAt?: number;
  readonly endedAt?: number;
};

/** The turns during which another session of their project was in a turn too. */
export function parallelTurns(turns: readonly TurnSpan[]): Set<TurnSpan> {
  const parallel = new Set<TurnSpan>();
  const placed = turns.filter(({project, startedAt}) => project !== undefined && startedAt !== undefined);
  for (const own of Map.groupBy(placed, ({project}) => project).values()) {
    // Of the turns that are still going when one starts, all but the last to end are marked already.
    let longest: TurnSpan | undefined;
    for (const turn of own.sort((a, b) => a.startedAt! - b.startedAt!)) {
      const isOverlap = (longest?.endedAt ?? 0) > turn.startedAt! && longest?.sessionId !== turn.sessionId;
      // The same start is a fork's copy of the turn.
      if (longest && isOverlap && longest.startedAt !== turn.startedAt) parallel.add(turn).add(longest);
      if ((turn.endedAt ?? 0) > (longest?.endedAt ?? 0)) longest = turn;
    }
  }
  return parallel;
}
