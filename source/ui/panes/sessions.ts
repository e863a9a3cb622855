import {mostUrgentFirst, needsUser, type Liveness} from '../../analysis/live/liveness.js';
import {SESSION_ORDERS, sortSessions} from '../../analysis/session-orders.js';
import {type SessionSummary} from '../../analysis/summary.js';
import {describeError} from '../../base/input-error.js';
import {memoised} from '../../base/memo.js';
import {dotted, plural} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {localDay} from '../../base/time.js';
import {bold, span, type Line} from '../line.js';
import {type List} from '../state/list.js';
import {listedSessions, liveOf} from '../state/listed.js';
import {timelineScreen} from '../state/screens.js';
import {type Screen, type State} from '../state/state.js';
import {copied} from '../../analysis/reading/copied-text.js';
import {dayName} from './ages.js';
import {failed, loading, rememberLast, rememberLines, type Content} from './content.js';
import {scopeName} from './scope-name.js';
import {repositoryName, sessionLines, type SessionLook} from './session-lines.js';

type Live = ReadonlyMap<string, Liveness>;

/** A session, or the heading of the group that starts with it. */
type Item = {
  readonly session: SessionSummary;
  readonly groupedBy?: SessionLook['groupedBy'];
  readonly isHeading?: boolean;
};

const ORDERS = Object.values(SESSION_ORDERS);
const MODES = [...ORDERS.map(({name}) => name), 'by repository'];

const headed = (groups: Iterable<readonly SessionSummary[]>, groupedBy?: Item['groupedBy']): Item[] =>
  [...groups].flatMap((group) => [
    {session: group[0]!, groupedBy, isHeading: true},
    ...group.map((session) => ({session, groupedBy})),
  ]);

const dayOf = memoised(({endedAt}: SessionSummary) => (endedAt === undefined ? '' : localDay(endedAt)));

const itemsOf = rememberLast(
  (sessions: readonly SessionSummary[], live: Live, mode: number, groupsByDay: boolean): Item[] => {
    const order = ORDERS[mode];
    if (!order) return headed(Map.groupBy(sessions, ({repository}) => repository).values(), 'repository');
    if (mode > 0) return sortSessions(sessions, order).map((session) => ({session}));
    const running = mostUrgentFirst(sessions, live);
    const ended = sessions.filter(({id}) => !live.has(id));
    if (!groupsByDay) return [...running, ...ended].map((session) => ({session}));
    return [
      ...headed(Map.groupBy(running, ({id}) => needsUser(live.get(id)!)).values()),
      ...headed(Map.groupBy(ended, dayOf).values(), 'day'),
    ];
  },
);

function headingLine({session, groupedBy}: Item, live: Live, now: number): Line {
  if (groupedBy) return [bold(groupedBy === 'day' ? dayName(session.endedAt, now) : repositoryName(session), 'accent')];
  return [needsUser(live.get(session.id)!) ? bold('Needs you', 'warning') : bold('Live', 'accent')];
}

const listOf = rememberLast((items: readonly Item[], live: Live, width: number, now: number): List => {
  const namesClient = items.some(({session}) => session.client !== items[0]!.session.client);
  return {
    length: items.length,
    keyAt: (index) => (items[index]!.isHeading ? undefined : items[index]!.session.id),
    isSelectable: (index) => !items[index]!.isHeading,
    linesAt: rememberLines((index) => {
      const {session, groupedBy, isHeading} = items[index]!;
      if (isHeading) return [headingLine(items[index]!, live, now)];
      return sessionLines(session, {width, now, groupedBy, namesClient}, live.get(session.id));
    }),
  };
});

/** A path is cut at its start, since its end says more. */
const demoBanner = (folders: readonly string[], width: number): Line[] => [
  [bold('This is the synthetic demo.', 'warning')],
  [span('No logs were found in:', 'warning')],
  ...folders.map((folder) => [span(safeLine(folder.length > width ? `…${folder.slice(1 - width)}` : folder), 'muted')]),
  [],
];

function whyEmpty(state: State): string {
  if (scopeName(state)) return 'No sessions in this scope. Press . to change it.';
  const hasHidden = !state.showsAll && state.status?.sessions.some(({isListed}) => !isListed);
  return hasHidden ? 'No sessions. Press a for those in which nothing happened.' : 'No sessions here.';
}

export function sessionsContent(state: State, {mode}: Screen, width: number): Content {
  const scope = scopeName(state);
  const sessions = listedSessions(state);
  const isBuilding = !state.status || state.status.progress !== undefined;
  const isEmpty = sessions instanceof Error || sessions.length === 0;
  if (isEmpty && isBuilding) return {title: ['Sessions'], ...loading(state, 'Looking for logs…')};
  if (sessions instanceof Error) return {title: ['Sessions'], ...failed(describeError(sessions))};
  const live = liveOf(state);
  const items = itemsOf(sessions, live, mode, state.groupsByDay);
  return {
    title: [plural(sessions.length, 'session')],
    note: dotted(scope, mode > 0 && MODES[mode], state.showsAll && 'all'),
    header: state.lookedIn && demoBanner(state.lookedIn, width),
    list: listOf(items, live, width, state.now),
    empty: [span(whyEmpty(state), 'muted')],
    modes: MODES,
    open: (index) => timelineScreen(items[index]!.session.id),
    subjectAt: (index) => ({clip: copied('title', items[index]!.session.title), sessionId: items[index]!.session.id}),
  };
}
