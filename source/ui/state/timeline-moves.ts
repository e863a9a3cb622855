import {childrenOf, type Row, type Session} from '../../session/model.js';
import {cursorOf, layoutOf} from '../panes/layout.js';
import {isBookkeeping} from '../panes/row-kinds.js';
import {entriesOf, indexOfRow, toggleFold, type TimelineEntry} from '../panes/timeline-entries.js';
import {rowsOf} from '../panes/timeline.js';
import {goTo, positionAt, viewOf} from './list.js';
import {moveCursor, openItem, openScreen} from './navigation.js';
import {foldKeyOf, reveal, type Target} from './reveal.js';
import {detailScreen} from './screens.js';
import {sessionOf, topOf, withTop, type Folds, type Screen, type State} from './state.js';

type Timeline = Screen<'timeline'>;

type Cursor = {
  readonly screen: Timeline;
  readonly session: Session;
  readonly rows: readonly Row[];
  readonly entry?: TimelineEntry;
};

export function timelineCursor(state: State): Cursor | undefined {
  const screen = topOf(state);
  const session = screen.kind === 'timeline' ? sessionOf(state, screen.sessionId) : undefined;
  if (screen.kind !== 'timeline' || !session) return undefined;
  const rows = rowsOf(session, screen.agentId);
  return {screen, session, rows, entry: entriesOf(rows, screen)[cursorOf(layoutOf(state).focused) ?? -1]};
}

/** Changes what is shown. The cursor keeps its row, or takes the nearest that is left above it. */
export function changeView(state: State, change: (screen: Timeline, row: Row | undefined) => Partial<Timeline>): State {
  const cursor = timelineCursor(state);
  if (!cursor) return state;
  const {rows, entry} = cursor;
  const screen = {...cursor.screen, ...change(cursor.screen, entry && rows[entry.rowIndex])};
  if (!entry || !screen.position) return withTop(state, screen);
  const {row} = viewOf(layoutOf(state).focused);
  const entries = entriesOf(rows, screen);
  const same = indexOfRow(entries, entry.row);
  const index =
    same < 0
      ? entries.findLastIndex((other) => other.rowIndex <= entry.rowIndex && !other.branch && !other.isDivider)
      : same;
  return moveCursor(withTop(state, screen), ({list}) => positionAt(list, Math.max(0, index), row));
}

const allToggled = ({isAll}: Folds): Folds => ({isAll: !isAll, exceptions: new Set()});

export const foldTurn = (state: State): State =>
  changeView(state, ({turnFolds}, row) => (row ? {turnFolds: toggleFold(turnFolds, row.turn)} : {}));

export function foldCall(state: State): State {
  const {rows = []} = timelineCursor(state) ?? {};
  return changeView(state, ({callFolds}, row) => (row ? {callFolds: toggleFold(callFolds, foldKeyOf(rows, row))} : {}));
}

/** Opening a folded group unfolds it in place. */
export const openOrUnfold = (state: State): State =>
  timelineCursor(state)?.entry?.group ? foldCall(state) : openItem(state);

export const foldAllTurns = (state: State): State =>
  changeView(state, ({turnFolds}) => ({turnFolds: allToggled(turnFolds)}));
export const foldAllCalls = (state: State): State =>
  changeView(state, ({callFolds}) => ({callFolds: allToggled(callFolds)}));

/** Every row and child once, from the cursor round to it again. */
function* around({rows, entry}: Cursor, direction: 1 | -1): Generator<Target> {
  const family = (rowIndex: number): Target[] => {
    const targets = [rows[rowIndex]!, ...childrenOf(rows[rowIndex]!)].map((row) => ({row, rowIndex}));
    return direction > 0 ? targets : targets.reverse();
  };
  if (rows.length === 0) return;
  const start = entry?.rowIndex ?? 0;
  const own = family(start);
  const passed = own.findIndex(({row}) => row === entry?.row) + 1;
  yield* own.slice(passed);
  for (let count = 1; count < rows.length; count++)
    yield* family((start + direction * count + rows.length) % rows.length);
  yield* own.slice(0, passed);
}

/** Moves to the next row that passes, going round the end. Folded rows count; hidden bookkeeping does not. */
export function seek(state: State, direction: 1 | -1, passes: (row: Row) => boolean): State | undefined {
  const cursor = timelineCursor(state);
  if (!cursor) return undefined;
  for (const target of around(cursor, direction)) {
    const isHidden = isBookkeeping(target.row, target.row !== cursor.rows[target.rowIndex]);
    if ((isHidden && !cursor.screen.showsHidden) || !passes(target.row)) continue;
    const {screen, index} = reveal(cursor.screen, cursor.rows, target);
    return moveCursor(withTop(state, screen), (pane) => goTo(pane, index));
  }
  return undefined;
}

export function openDetail(state: State): State {
  const cursor = timelineCursor(state);
  return cursor?.entry ? openScreen(state, detailScreen(cursor.session, cursor.entry.row, cursor.screen.find)) : state;
}
