import {firstIndexWhere} from '../../base/collections.js';
import {isHidden, type Row, type Session, type Subagent} from '../../session/model.js';
import {subagentsOf} from './links.js';
import {branchesOf, periodOf} from './subagent-tree.js';

export type Period = {readonly start: number; readonly end: number};

export type Step = Period & {
  /** A model's time is not recorded: it is the gap between what came before and what the model wrote. */
  readonly kind: 'model' | 'tool' | 'hook' | 'agent';
  readonly row: Row;
  readonly depth: number;
  readonly agent?: Subagent;
};

/** Calls that follow each other more closely than this belong to one response. */
const SHORTEST_MODEL_MS = 500;
const SHORTEST_PAUSE_MS = 30_000;

function hookSteps(row: Row, depth: number): Step[] {
  if (row.kind !== 'hook' || row.at === undefined) return [];
  const {durationMs = 0} = row.run;
  // A hook's record is written when it ends.
  return [{kind: 'hook', row, depth, start: row.at - durationMs, end: row.at}];
}

const agentSteps = (row: Row, session: Session): Step[] =>
  branchesOf(session, subagentsOf(row, session)).flatMap(({agent, depth}): Step[] => {
    const {startedAt: start = row.at!, endedAt: end = row.at!} = periodOf(agent);
    return [{kind: 'agent', row, agent, depth: depth + Number(row.kind === 'tool'), start, end}];
  });

/** What took time in some consecutive rows, in their order. Rows without a time are left out. */
export function stepsOf(rows: readonly Row[], session: Session): Step[] {
  const steps: Step[] = [];
  let idleSince: number | undefined;
  for (const row of rows) {
    const {at, kind} = row;
    if (at === undefined || isHidden(row)) continue;
    const start = Math.min(idleSince ?? at, at);
    const last = steps.at(-1);
    const isSaid = kind === 'reply' || kind === 'thinking';
    if ((isSaid || kind === 'tool') && last?.kind === 'model' && last.end === start) {
      steps[steps.length - 1] = {...last, end: at, row: kind === 'reply' ? row : last.row};
    } else if (isSaid || (kind === 'tool' && at - start >= SHORTEST_MODEL_MS)) {
      steps.push({kind: 'model', row, depth: 0, start, end: at});
    }
    const end = at + (kind === 'tool' ? (row.call.durationMs ?? 0) : 0);
    if (kind === 'tool') steps.push({kind, row, depth: 0, start: at, end});
    const hooks = [...hookSteps(row, 0), ...row.children.flatMap((child) => hookSteps(child, Number(kind === 'tool')))];
    for (const step of [...hooks, ...agentSteps(row, session)]) steps.push(step);
    idleSince = hooks.reduce((latest, hook) => Math.max(latest, hook.end), Math.max(idleSince ?? end, end));
  }
  return steps;
}

export type Clock = {readonly totalMs: number; readonly pausedMs: number; readonly elapsedAt: (at: number) => number};

/** Time from the first period's start, not counting long pauses in which nothing ran. */
export function activeClock(periods: readonly Period[], shortestPauseMs = SHORTEST_PAUSE_MS): Clock {
  const stretches: Array<{start: number; end: number; before: number}> = [];
  for (const {start, end} of periods.toSorted((a, b) => a.start - b.start)) {
    const last = stretches.at(-1);
    if (last && start - last.end < shortestPauseMs) last.end = Math.max(last.end, end);
    else stretches.push({start, end, before: last ? last.before + last.end - last.start : 0});
  }
  const elapsedAt = (at: number): number => {
    const stretch = stretches[firstIndexWhere(stretches, ({start}) => start > at) - 1];
    return stretch ? stretch.before + Math.min(at, stretch.end) - stretch.start : 0;
  };
  const totalMs = elapsedAt(Infinity);
  return {totalMs, pausedMs: (stretches.at(-1)?.end ?? 0) - (stretches[0]?.start ?? 0) - totalMs, elapsedAt};
}
