import {projectName, select, type Selection} from '../../analysis/selection.js';
import {type SessionSummary} from '../../analysis/summary.js';
import {describeError} from '../../base/input-error.js';
import {dotted, formatCost, plural} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {DAY_MS, localDay} from '../../base/time.js';
import {bold, span, spread, type Line} from '../line.js';
import {type List} from '../state/list.js';
import {timelineScreen} from '../state/screens.js';
import {type Screen, type State} from '../state/state.js';
import {failed, LOADING, rememberLast, rememberLines, type Content} from './content.js';

const RUNNING_MS = 120_000;

/** Largest first; the index gives the first order. */
const ORDERS: ReadonlyArray<{readonly name: string; readonly size?: (session: SessionSummary) => number}> = [
  {name: 'newest'},
  {name: 'costliest', size: ({costUsd}) => costUsd ?? 0},
  {name: 'most calls', size: ({toolCalls}) => toolCalls},
  {name: 'most hook runs', size: ({hookRuns}) => hookRuns},
  {name: 'longest', size: ({startedAt = 0, endedAt = 0}) => endedAt - startedAt},
];

const AGE_UNITS = [
  ['y', 365 * DAY_MS],
  ['mo', 30 * DAY_MS],
  ['d', DAY_MS],
  ['h', 3_600_000],
  ['m', 60_000],
] as const;

export function formatAge(at: number | undefined, now: number): string {
  if (at === undefined) return '';
  const unit = AGE_UNITS.find(([, ms]) => now - at >= ms);
  return unit ? `${Math.floor((now - at) / unit[1])}${unit[0]}` : 'now';
}

export function dayName(at: number | undefined, now: number): string {
  if (at === undefined) return 'Undated';
  const day = localDay(at);
  if (day === localDay(now)) return 'Today';
  return day === localDay(now - DAY_MS) ? 'Yesterday' : `${new Date(at).toDateString().slice(0, 3)} ${day}`;
}

function sessionLines(session: SessionSummary, width: number, now: number): Line[] {
  const {title, project, branch, endedAt, prompts, toolCalls, subagents, hookRuns, unreadLines} = session;
  const isRunning = endedAt !== undefined && Math.abs(now - endedAt) < RUNNING_MS;
  const isWide = width >= 56;
  const figures = dotted(
    isWide && plural(prompts, 'prompt'),
    plural(toolCalls, 'call'),
    isWide && subagents > 0 && plural(subagents, 'agent'),
    width >= 70 && hookRuns > 0 && plural(hookRuns, 'hook run'),
    formatCost(session),
  );
  const place = dotted(safeLine(projectName(project)), width >= 90 && safeLine(branch ?? ''));
  return [
    spread(
      [span(isRunning ? '● ' : '', 'good'), span(safeLine(title, width))],
      [span(unreadLines > 0 ? ' !' : '', 'warning'), span(` ${formatAge(endedAt, now)}`, isRunning ? 'good' : 'muted')],
      width,
    ),
    spread([span(`  ${place}`, 'muted')], [span(` ${figures}`, 'muted')], width),
  ];
}

/** A session, or the heading of the day that one ended on. */
type Item = {readonly session: SessionSummary; readonly isHeading?: boolean};

const chosen = rememberLast(
  (all: readonly SessionSummary[], selection: Selection, project: string | undefined, showsAll: boolean) =>
    select(select(all, selection), {project}).filter(({isListed}) => isListed || showsAll || selection.session),
);

export function listedSessions({status, selection, project, showsAll}: State): readonly SessionSummary[] | Error {
  try {
    return status ? chosen(status.sessions, selection, project, showsAll) : [];
  } catch (error) {
    return error as Error;
  }
}

const itemsOf = rememberLast((sessions: readonly SessionSummary[], mode: number, groupsByDay: boolean): Item[] => {
  const {size} = ORDERS[mode % ORDERS.length]!;
  if (size) return sessions.toSorted((a, b) => size(b) - size(a)).map((session) => ({session}));
  let lastDay: string | undefined;
  return sessions.flatMap((session) => {
    const day = session.endedAt === undefined ? '' : localDay(session.endedAt);
    const startsDay = groupsByDay && day !== lastDay;
    lastDay = day;
    return startsDay ? [{session, isHeading: true}, {session}] : [{session}];
  });
});

const listOf = rememberLast((items: readonly Item[], width: number, now: number): List => ({
  length: items.length,
  keyAt: (index) => (items[index]!.isHeading ? undefined : items[index]!.session.id),
  isStop: (index) => !items[index]!.isHeading,
  linesAt: rememberLines((index) => {
    const {session, isHeading} = items[index]!;
    return isHeading ? [[bold(dayName(session.endedAt, now), 'accent')]] : sessionLines(session, width, now);
  }),
}));

/** A path is cut at its start, since its end says more. */
const demoBanner = (folders: readonly string[], width: number): Line[] => [
  [bold('This is the synthetic demo.', 'warning')],
  [span('No logs were found in:', 'warning')],
  ...folders.map((folder) => [span(safeLine(folder.length > width ? `…${folder.slice(1 - width)}` : folder), 'muted')]),
  [],
];

export function sessionsContent(state: State, {mode}: Screen, width: number): Content {
  const title = ['Sessions', ...(state.project ? [safeLine(projectName(state.project))] : [])];
  const sessions = listedSessions(state);
  const isBuilding = !state.status || state.status.progress !== undefined;
  if (sessions instanceof Error) return {title, ...(isBuilding ? LOADING : failed(describeError(sessions)))};
  if (sessions.length === 0 && isBuilding) return {title, ...LOADING};
  const items = itemsOf(sessions, mode, state.groupsByDay);
  const hasHidden = !state.showsAll && state.status?.sessions.some(({isListed}) => !isListed);
  return {
    title,
    note: dotted(mode % ORDERS.length > 0 && ORDERS[mode % ORDERS.length]!.name, state.showsAll && 'all'),
    header: state.lookedIn && demoBanner(state.lookedIn, width),
    list: listOf(items, width, state.now),
    empty: [span(hasHidden ? 'No sessions. Press a for those with no prompt.' : 'No sessions here.', 'muted')],
    modes: ORDERS.map(({name}) => name),
    open: (index) => timelineScreen(items[index]!.session.id),
    subjectAt: (index) => ({text: items[index]!.session.title, sessionId: items[index]!.session.id}),
  };
}
