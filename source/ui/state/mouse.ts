import {tabAt} from '../panes/header.js';
import {cursorOf, isInside, layoutOf, type Cell, type Pane} from '../panes/layout.js';
import {choiceAt} from '../panes/menu.js';
import {positionAtRow, scroll} from './list.js';
import {choose, pressInMenu} from './menu.js';
import {chooseTab, moveCursor, withStack} from './navigation.js';
import {type State} from './state.js';
import {openOrUnfold} from './timeline-moves.js';

const WHEEL_LINES = 3;

export const MOUSE_HELP = [
  {keys: ['wheel'], help: 'Scroll the pane under the pointer'},
  {keys: ['click'], help: 'Choose a tab or a row; again to open the row'},
];

const paneAt = (state: State, cell: Cell): Pane | undefined =>
  layoutOf(state).panes.find(({area, isPreview}) => !isPreview && isInside(area, cell));

export function wheel(state: State, cell: Cell, direction: 1 | -1): State {
  if (state.menu) return pressInMenu(state, state.menu, direction > 0 ? 'down' : 'up');
  const pane = paneAt(state, cell);
  return pane ? moveCursor(withStack(state, pane.stack), (under) => scroll(under, direction * WHEEL_LINES)) : state;
}

/** A click selects a row, and a second opens it. */
export function click(state: State, cell: Cell): State {
  if (state.menu) {
    const index = choiceAt(state, state.menu, cell);
    return index === undefined ? {...state, menu: undefined} : choose(state, state.menu, index);
  }
  const tab = cell.y === 0 ? tabAt(state, cell.x) : undefined;
  if (tab !== undefined) return chooseTab(state, tab);
  const pane = paneAt(state, cell);
  if (!pane) return state;
  const row = cell.y - pane.area.y - 1 - (pane.header?.length ?? 0);
  const position = pane.list.length > 0 ? positionAtRow(pane, row) : undefined;
  if (position && pane.isFocused && position.index === cursorOf(pane)) return openOrUnfold(state);
  return moveCursor(withStack(state, pane.stack), (under) => position ?? under.position);
}
