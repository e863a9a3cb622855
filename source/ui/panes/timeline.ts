import {dotted} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {lineageOf, threadOf, type Row, type Session} from '../../session/model.js';
import {span} from '../line.js';
import {sessionPage} from '../pages.js';
import {type List} from '../state/list.js';
import {detailScreen, pageScreen, rowSubject, timelineScreen} from '../state/screens.js';
import {sessionOf, wholeSessionOf, type RowBody, type Screen, type State} from '../state/state.js';
import {failed, LOADING, rememberLast, rememberLines, type Content} from './content.js';
import {dayName} from './sessions.js';
import {agentsOf, entriesOf, filterOf, FILTERS, keyOf, type TimelineEntry} from './timeline-entries.js';
import {entryLines} from './timeline-lines.js';

const NO_ROWS: readonly Row[] = [];

export const rowsOf = (session: Session, agentId: string | undefined): readonly Row[] =>
  threadOf(session, agentId)?.rows ?? NO_ROWS;

const listOf = rememberLast(
  (
    session: Session,
    agentId: string | undefined,
    entries: readonly TimelineEntry[],
    width: number,
    rowBody?: RowBody,
  ): List => {
    const look = {session, rows: rowsOf(session, agentId), width, rowBody};
    return {
      length: entries.length,
      linesAt: rememberLines((index) => entryLines(look, entries[index]!)),
      keyAt: (index) => keyOf(entries[index]!.row),
      isStop: () => true,
      followsEnd: agentId === undefined,
      movesByLine: true,
    };
  },
);

function screenOfRow(session: Session, row: Row, find: string | undefined): Screen {
  const agents = agentsOf(row);
  if (agents.length > 1) return pageScreen(sessionPage('Subagents', session.id, session));
  return agents.length > 0 ? timelineScreen(session.id, agents[0]) : detailScreen(session, row, find);
}

export function timelineContent(state: State, screen: Screen<'timeline'>, width: number): Content {
  const {followed, status, isReading, rowBody, now} = state;
  const {sessionId, agentId, mode} = screen;
  const session = sessionOf(state, sessionId);
  if (!session || screen.landing) {
    const title = [safeLine(status?.sessions.find(({id}) => id === sessionId)?.title ?? sessionId)];
    return {title, ...(followed?.sessionId === sessionId && 'error' in followed ? failed(followed.error) : LOADING)};
  }
  const entries = entriesOf(rowsOf(session, agentId), screen);
  const lineage = lineageOf(session, agentId);
  const isUnlogged = lineage.at(-1)?.evidence === 'none';
  return {
    title: [session.title, ...lineage.map(({type}) => type)].map((name) => safeLine(name)),
    note: dotted(
      !wholeSessionOf(state, sessionId) && 'reading earlier rows…',
      mode % FILTERS.length > 0 && `only ${filterOf(mode).name}`,
      screen.showsHidden && 'with bookkeeping',
      isReading && 'reading',
      width >= 90 && dayName(session.startedAt, now),
    ),
    list: listOf(session, agentId, entries, width, isReading ? rowBody : undefined),
    empty: [span(isUnlogged ? 'This subagent left no transcript.' : 'No rows. Press a for bookkeeping.', 'muted')],
    isLoading: isReading && !rowBody,
    modes: FILTERS.map(({name}) => name),
    open: (index) => screenOfRow(session, entries[index]!.row, screen.find),
    subjectAt: (index) => rowSubject(session, entries[index]!.row),
  };
}
