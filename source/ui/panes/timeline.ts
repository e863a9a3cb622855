import {type Liveness} from '../../analysis/live/liveness.js';
import {dotted, shortId} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {agentIdsOf, lineageOf, threadOf, type Row, type Session} from '../../session/model.js';
import {span, type Line} from '../line.js';
import {type List} from '../state/list.js';
import {liveOf} from '../state/listed.js';
import {detailScreen, sessionScreen, timelineScreen} from '../state/screens.js';
import {
  sessionOf,
  listedSummary,
  listedTitle,
  wholeSessionOf,
  type RowBody,
  type Screen,
  type State,
} from '../state/state.js';
import {rowSubject} from '../state/subjects.js';
import {dayName} from './ages.js';
import {failed, loading, percent, rememberLast, rememberLines, type Content} from './content.js';
import {filterOf, ROW_FILTERS} from './row-kinds.js';
import {entriesOf, keyOfEntry, type TimelineEntry} from './timeline-entries.js';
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
    state?: Liveness['state'],
    rowBody?: RowBody,
  ): List => {
    const look = {session, rows: rowsOf(session, agentId), width, state, rowBody};
    return {
      length: entries.length,
      linesAt: rememberLines((index) => entryLines(look, entries[index]!)),
      keyAt: (index) => keyOfEntry(entries[index]!),
      isSelectable: (index) => !entries[index]!.isDivider,
      followsEnd: agentId === undefined,
      movesByLine: true,
    };
  },
);

function screenOfRow(session: Session, row: Row, find: string | undefined): Screen {
  const agents = agentIdsOf(row);
  if (agents.length > 1) return sessionScreen('Subagents', session.id);
  return agents.length > 0 && rowsOf(session, agents[0]).length > 0
    ? timelineScreen(session.id, agents[0])
    : detailScreen(session, row, find);
}

function forkLines(state: State, sessionId: string): Line[] {
  const {forkOf} = listedSummary(state, sessionId) ?? {};
  if (!forkOf) return [];
  const original = listedSummary(state, forkOf) ? `(u opens it) ${listedTitle(state, forkOf)}` : '(not in these logs)';
  return [[span(`Forked from ${safeLine(shortId(forkOf))} ${original}`, 'muted')]];
}

export function timelineContent(state: State, screen: Screen<'timeline'>, width: number): Content {
  const {followed, isReading, rowBody, now} = state;
  const {sessionId, agentId, mode} = screen;
  const session = sessionOf(state, sessionId);
  if (!session || screen.landing) {
    const title = [listedTitle(state, sessionId)];
    return {
      title,
      ...(followed?.sessionId === sessionId && 'error' in followed
        ? failed(followed.error)
        : loading(state, 'Opening the session…')),
    };
  }
  const entries = entriesOf(rowsOf(session, agentId), screen);
  const lineage = lineageOf(session, agentId);
  const isUnlogged = lineage.at(-1)?.evidence === 'none';
  return {
    title: [session.title, ...lineage.map(({type}) => type)].map((name) => safeLine(name)),
    note: dotted(
      !wholeSessionOf(state, sessionId) && `reading earlier rows ${percent(state.opening ?? 0)}`,
      mode % ROW_FILTERS.length > 0 && `only ${filterOf(mode).name}`,
      screen.showsHidden && 'with bookkeeping',
      isReading && 'reading',
    ),
    noteAt: (index) => dayName(entries[index]!.row.at ?? session.startedAt, now),
    header: agentId === undefined ? forkLines(state, sessionId) : undefined,
    list: listOf(
      session,
      agentId,
      entries,
      width,
      liveOf(state).get(sessionId)?.state,
      isReading ? rowBody : undefined,
    ),
    empty: [span(isUnlogged ? 'This subagent left no transcript.' : 'No rows. Press a for bookkeeping.', 'muted')],
    isLoading: isReading && !rowBody,
    modes: ROW_FILTERS.map(({name}) => name),
    open: (index) => screenOfRow(session, entries[index]!.row, screen.find),
    subjectAt: (index) => rowSubject(session, entries[index]!.row),
  };
}
