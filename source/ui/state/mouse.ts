import {tabAt} from '../panes/header.js';
import {cursorOf, layoutOf, type Pane} from '../panes/layout.js';
import {pick, scroll} from './list.js';
import {moveCursor, openItem, openTab, withStack} from './navigation.js';
import {type State} from './state.js';

const WHEEL_LINES = 3;

export const MOUSE_HELP = [
  {keys: ['wheel'], help: 'Scroll the pane under the pointer'},
  {keys: ['click'], help: 'Choose a tab or a row; again to open the row'},
];

type Cell = {readonly x: number; readonly y: number};

const paneAt = (state: State, {x, y}: Cell): Pane | undefined =>
  layoutOf(state).panes.find(
    ({area}) => x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height,
  );

export function wheel(state: State, cell: Cell, direction: 1 | -1): State {
  const pane = paneAt(state, cell);
  return pane ? moveCursor(withStack(state, pane.stack), (under) => scroll(under, direction * WHEEL_LINES)) : state;
}

/** A click selects a row, and a second opens it. */
export function click(state: State, cell: Cell): State {
  const tab = cell.y === 0 ? tabAt(state, cell.x) : undefined;
  if (tab !== undefined) return openTab(state, tab);
  const pane = paneAt(state, cell);
  if (!pane) return state;
  const row = cell.y - pane.area.y - 1 - (pane.header?.length ?? 0);
  const position = pane.list.length > 0 ? pick(pane, row) : undefined;
  if (position && pane.isFocused && position.index === cursorOf(pane)) return openItem(state);
  return moveCursor(withStack(state, pane.stack), (under) => position ?? under.position);
}
