import {safeLine} from '../../base/text/terminal-text.js';
import {parseQuery} from '../../store/search/query.js';
import {span, type Tone} from '../line.js';
import {type Page} from '../page.js';
import {lazyFileHistoryPage, TABS} from '../pages.js';
import {cursorOf, layoutOf, pinnedStack, type Pane} from '../panes/layout.js';
import {edge, type Position} from './list.js';
import {pageScreen} from './screens.js';
import {topOf, withTop, type Screen, type State} from './state.js';

export const say = (state: State, text: string, tone: Tone = 'warning'): State => ({
  ...state,
  notice: [span(safeLine(text), tone)],
});

export function withStack(state: State, stack: readonly Screen[]): State {
  const left = stack.length === 1 && state.stack[1]?.kind === 'timeline' && state.tab === 0;
  return {
    ...state,
    stack,
    lastTimelines: left ? state.stack.filter(({kind}) => kind === 'timeline') : state.lastTimelines,
  };
}

export function moveCursor(state: State, move: (pane: Pane) => Position | undefined): State {
  const {focused} = layoutOf(state);
  return focused.list.length > 0 ? withTop(state, {...topOf(state), position: move(focused)}) : state;
}

/** Moving to the end where new rows arrive makes the cursor follow them again. */
export const moveToEdge = (state: State, direction: 1 | -1): State =>
  moveCursor(state, (pane) => (direction === (pane.list.followsEnd ? 1 : -1) ? undefined : edge(pane, direction)));

export function nextPane(state: State, direction: 1 | -1): State {
  const {focusOrder} = layoutOf(state);
  const current = focusOrder.findIndex((stack) => stack.length === state.stack.length);
  return withStack(state, focusOrder.at((current + direction) % focusOrder.length)!);
}

/** Opens a screen over the present one. */
export const openScreen = (state: State, screen: Screen): State => ({
  ...state,
  stack: [...pinnedStack(layoutOf(state).focused), screen],
});

export function openItem(state: State): State {
  if (topOf(state).kind === 'sessions') return nextPane(state, 1);
  const {focused} = layoutOf(state);
  const index = cursorOf(focused);
  const screen = index === undefined ? undefined : focused.open?.(index);
  return screen ? openScreen(state, screen) : state;
}

export function openTab(state: State, tab: number, view = 0): State {
  const listStack = state.tab === 0 ? state.stack : state.listStack;
  if (tab === 0)
    return state.tab === 0 ? withStack(state, listStack.slice(0, 1)) : {...state, tab, view, stack: listStack};
  return {...state, tab, view, listStack, stack: [pageScreen(TABS[tab]!.views[view]!, state.selection)]};
}

export function openReport(state: State, page: Page): State {
  const tab = TABS.findIndex(({views}) => views.includes(page));
  return openTab(state, tab, TABS[tab]!.views.indexOf(page));
}

/** The file that a search's `file:` filter names. */
export function searchedFile(state: State): string | undefined {
  const top = topOf(state);
  const filters = top.kind === 'search' ? parseQuery(top.query).filters : [];
  return filters.find(({name, isNegated}) => name === 'file' && !isNegated)?.value;
}

export const openFileHistory = (state: State): State =>
  openScreen(state, pageScreen(lazyFileHistoryPage(searchedFile(state)!, state.selection.repository)));

export const viewAfter = ({tab, view}: State, direction: 1 | -1): number =>
  (view + direction + TABS[tab]!.views.length) % TABS[tab]!.views.length;

/** Choosing the open tab again shows its next view. */
export const chooseTab = (state: State, tab: number): State =>
  openTab(state, tab, tab > 0 && tab === state.tab && state.stack.length === 1 ? viewAfter(state, 1) : 0);

export function goBack(state: State): State {
  if (state.stack.length > 1) return withStack(state, state.stack.slice(0, -1));
  return state.tab > 0 ? openTab(state, 0) : state;
}

export const toggleHooksPane = (state: State): State => ({
  ...state,
  sideName: state.sideName === 'Hooks' ? undefined : 'Hooks',
  stack: state.stack.filter(({kind}) => kind !== 'side'),
});

/** The plan takes the place of the hooks, and gets the focus, since a narrow terminal shows only the focused pane. */
export function togglePlanPane(state: State): State {
  if (state.sideName === 'Plan') return toggleHooksPane(state);
  const shown: State = {...state, sideName: 'Plan'};
  const stack = layoutOf(shown).focusOrder.at(-1)!;
  return {...shown, stack: stack.with(-1, {...stack.at(-1)!, position: undefined})};
}
