import {firstIndexWhere} from '../../base/collections.js';
import {isFoldable, isHidden, type Row, type Session, type Subagent} from '../../session/model.js';
import {subagentsOf} from './links.js';
import {branchesOf, periodOf} from './subagent-tree.js';

export type Period = {readonly start: number; readonly end: number};

export type WaterfallStep = Period & {
  /** The request's start is not in the log, so the model's time is taken from the end of the step before. */
  readonly isEstimate?: boolean;
  readonly kind: 'model' | 'wait' | 'tool' | 'hook' | 'agent';
  readonly row: Row;
  readonly depth: number;
  readonly agent?: Subagent;
};

/** Calls that follow each other more closely than this belong to one response. */
const SHORTEST_MODEL_MS = 500;
const SHORTEST_WAIT_MS = 500;
const SHORTEST_PAUSE_MS = 30_000;

function hookSteps(row: Row, depth: number): WaterfallStep[] {
  if (row.kind !== 'hook' || row.at === undefined) return [];
  const {durationMs = 0} = row.run;
  // A hook's record is written when it ends.
  return [{kind: 'hook', row, depth, start: row.at - durationMs, end: row.at}];
}

const agentSteps = (row: Row, session: Session): WaterfallStep[] =>
  branchesOf(session, subagentsOf(row, session)).flatMap(({agent, depth}): WaterfallStep[] => {
    const {startedAt: start = row.at!, endedAt: end = row.at!} = periodOf(agent);
    return [{kind: 'agent', row, agent, depth: depth + Number(row.kind === 'tool'), start, end}];
  });

function callSteps(row: Row<'tool'>, at: number): WaterfallStep[] {
  const start = Math.max(at, row.call.startedAt ?? at);
  const own: WaterfallStep = {kind: 'tool', row, depth: 0, start, end: start + (row.call.durationMs ?? 0)};
  return start - at >= SHORTEST_WAIT_MS ? [{kind: 'wait', row, depth: 0, start: at, end: start}, own] : [own];
}

/** What took time in some consecutive rows, in their order. Rows without a time are left out. */
export function waterfallOf(rows: readonly Row[], session: Session): WaterfallStep[] {
  const steps: WaterfallStep[] = [];
  let idleSince: number | undefined;
  let modelIndex = -1;
  const addModelTime = (row: Row<'reply' | 'thinking' | 'tool'>, at: number): void => {
    const isEstimate = row.requestedAt === undefined;
    const start = Math.min(row.requestedAt ?? idleSince ?? at, at);
    const last = steps[modelIndex];
    const isSameResponse = isEstimate ? modelIndex === steps.length - 1 && last?.end === start : last?.start === start;
    if (last && isSameResponse) steps[modelIndex] = {...last, end: at, row: row.kind === 'reply' ? row : last.row};
    else if (row.kind !== 'tool' || !isEstimate || at - start >= SHORTEST_MODEL_MS) {
      modelIndex = steps.push({kind: 'model', row, depth: 0, start, end: at, isEstimate}) - 1;
    }
  };
  for (const row of rows) {
    const {at} = row;
    if (at === undefined || isHidden(row) || isFoldable(row)) continue;
    if (row.kind === 'reply' || row.kind === 'thinking' || row.kind === 'tool') addModelTime(row, at);
    const own = row.kind === 'tool' ? callSteps(row, at) : hookSteps(row, 0);
    for (const child of row.children) own.push(...hookSteps(child, Number(row.kind === 'tool')));
    for (const step of [...own, ...agentSteps(row, session)]) steps.push(step);
    idleSince = own.reduce((latest, {end}) => Math.max(latest, end), Math.max(idleSince ?? at, at));
  }
  return steps;
}

export type Clock = {readonly totalMs: number; readonly pausedMs: number; readonly elapsedAt: (at: number) => number};

/** Time from the first period's start, not counting long pauses in which nothing ran. */
export function activeClock(periods: readonly Period[], shortestPauseMs = SHORTEST_PAUSE_MS): Clock {
  const busy: Array<{start: number; end: number; before: number}> = [];
  for (const {start, end} of periods.toSorted((a, b) => a.start - b.start)) {
    const last = busy.at(-1);
    if (last && start - last.end < shortestPauseMs) last.end = Math.max(last.end, end);
    else busy.push({start, end, before: last ? last.before + last.end - last.start : 0});
  }
  const elapsedAt = (at: number): number => {
    const period = busy[firstIndexWhere(busy, ({start}) => start > at) - 1];
    return period ? period.before + Math.min(at, period.end) - period.start : 0;
  };
  const totalMs = elapsedAt(Infinity);
  return {totalMs, pausedMs: (busy.at(-1)?.end ?? 0) - (busy[0]?.start ?? 0) - totalMs, elapsedAt};
}
