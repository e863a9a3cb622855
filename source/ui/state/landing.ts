import {type Source} from '../../formats/entry.js';
import {agentIdsOf, childrenOf, lineageOf, threadOf, threadsOf, type Row, type Session} from '../../session/model.js';
import {type Place} from '../page.js';
import {isBookkeeping, rowKey} from '../panes/row-kinds.js';
import {rowsOf} from '../panes/timeline.js';
import {reveal, type Target} from './reveal.js';
import {detailScreen, timelineScreen} from './screens.js';
import {topOf, wholeSessionOf, type Screen, type State} from './state.js';

function sourcesOf(row: Row): readonly Source[] {
  if (row.kind === 'hook') return row.run.sources;
  return row.kind === 'tool' && row.call.result ? [row.source, row.call.result] : [row.source];
}

function targetWhere(rows: readonly Row[], passes: (row: Row) => boolean): Target | undefined {
  const rowIndex = rows.findIndex((row) => passes(row) || childrenOf(row).some(passes));
  const parent = rows[rowIndex];
  if (!parent) return undefined;
  const child = passes(parent) ? undefined : childrenOf(parent).find((row) => passes(row) && !isBookkeeping(row, true));
  return {row: child ?? parent, rowIndex};
}

function locate(session: Session, {agentId, callId, source, at}: Place): {agentId?: string; target?: Target} {
  const isAtSource = (row: Row): boolean =>
    sourcesOf(row).some(({file, line}) => line === source?.line && file === source.file);
  const named = threadOf(session, agentId) ?? session.main;
  for (const {id, rows} of new Set([named, ...threadsOf(session)])) {
    const call = callId ? targetWhere(rows, (row) => row.kind === 'tool' && row.call.id === callId) : undefined;
    // A hook run names the call that it belongs to, and its own line.
    const run = call?.row.children.find((row) => row.kind === 'hook' && isAtSource(row));
    const target = call ? {...call, row: run ?? call.row} : source && targetWhere(rows, isAtSource);
    if (target) return {agentId: id, target};
  }
  const isLater = (row: Row): boolean => !isBookkeeping(row, false) && (row.at ?? -Infinity) >= (at ?? Infinity);
  return {agentId: named.id, target: targetWhere(named.rows, isLater)};
}

function timelineAt(session: Session, agentId: string | undefined, target: Target | undefined): Screen<'timeline'> {
  if (!target) return timelineScreen(session.id, agentId);
  const {screen, index} = reveal(timelineScreen(session.id, agentId), rowsOf(session, agentId), target);
  return {...screen, position: {index, line: 0, key: rowKey(target.row)}};
}

export function timelineOfPlace(session: Session, place: Place): Screen<'timeline'> {
  const {agentId, target} = locate(session, place);
  return timelineAt(session, agentId, target);
}

/** Once its session is read, replaces a place with its timeline. Those of its parent threads go under it, for going back. */
export function land(state: State): State {
  const top = topOf(state);
  if (top.kind !== 'timeline' || !top.landing) return state;
  const session = wholeSessionOf(state, top.sessionId);
  if (!session) return state;
  const {agentId, target} = locate(session, top.landing.place);
  const parents = lineageOf(session, agentId).map(({id, parentId}) =>
    timelineAt(
      session,
      parentId,
      targetWhere(rowsOf(session, parentId), (row) => agentIdsOf(row).includes(id)),
    ),
  );
  const timeline = {...timelineAt(session, agentId, target), find: top.find};
  const detail = top.landing.showsDetail && target ? [detailScreen(session, target.row)] : [];
  return {...state, stack: [...state.stack.slice(0, -1), ...parents, timeline, ...detail]};
}
