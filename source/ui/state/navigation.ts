import {matchesProject, type Selection} from '../../analysis/selection.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {span, type Tone} from '../line.js';
import {REPORTS} from '../pages.js';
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
  return {...state, stack, parked: left ? state.stack.filter(({kind}) => kind === 'timeline') : state.parked};
}

export function moveCursor(state: State, move: (pane: Pane) => Position | undefined): State {
  const {focused} = layoutOf(state);
  return focused.list.length > 0 ? withTop(state, {...topOf(state), position: move(focused)}) : state;
}

/** At the end that new rows arrive at, the cursor follows them again. */
export const moveToEdge = (state: State, direction: 1 | -1): State =>
  moveCursor(state, (pane) => (direction === (pane.list.followsEnd ? 1 : -1) ? undefined : edge(pane, direction)));

export function nextPane(state: State, direction: 1 | -1): State {
  const {ring} = layoutOf(state);
  const current = ring.findIndex((stack) => stack.length === state.stack.length);
  return withStack(state, ring.at((current + direction) % ring.length)!);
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

export function openTab(state: State, tab: number): State {
  const home = state.tab === 0 ? state.stack : state.home;
  if (tab === 0) return state.tab === 0 ? withStack(state, home.slice(0, 1)) : {...state, tab, stack: home};
  const selection = {...state.selection, project: state.project ?? state.selection.project};
  return {...state, tab, home, stack: [pageScreen(REPORTS[tab - 1]!, selection)]};
}

export function goBack(state: State): State {
  if (state.stack.length > 1) return withStack(state, state.stack.slice(0, -1));
  return state.tab > 0 ? openTab(state, 0) : state;
}

export function nextModeName(state: State): string | undefined {
  const {modes = []} = layoutOf(state).focused;
  return modes[(topOf(state).mode + 1) % modes.length];
}

export function nextMode(state: State): State {
  const top = topOf(state);
  const {modes = []} = layoutOf(state).focused;
  return modes.length > 1 ? withTop(state, {...top, mode: top.mode + 1, position: undefined}) : state;
}

export const projectOf = ({status}: State, sessionId: string | undefined): string | undefined =>
  status?.sessions.find(({id}) => id === sessionId)?.project;

/** The working folder where it has sessions, else the selected session's project. */
export function toggleProject(state: State): State {
  if (state.project) return {...state, project: undefined};
  const selected = projectOf(state, layoutOf(state).sessionId);
  const {workingFolder, status} = state;
  const isProject = status?.sessions.some(
    ({project}) => project && matchesProject(project, workingFolder) && matchesProject(workingFolder, project),
  );
  const project = isProject ? workingFolder : selected;
  if (!project) return say(state, 'This session names no project');
  const position = selected && matchesProject(selected, project) ? topOf(state).position : undefined;
  return {...withTop(state, {...topOf(state), position}), project};
}

/** Everything, then the project and then the session that are selected in the session list. */
export function nextScope(state: State): State {
  const top = topOf(state);
  if (top.kind !== 'page') return state;
  const session = layoutOf({...state, stack: state.home}).sessionId;
  const project = state.project ?? projectOf(state, session);
  const scopes: Selection[] = [{}, ...(project ? [{project}] : []), ...(session ? [{session}] : [])];
  const selections = scopes.map((scope) => ({...state.selection, ...scope}));
  const current = selections.findLastIndex(
    (selection) => selection.project === top.selection?.project && selection.session === top.selection?.session,
  );
  return withTop(state, {...pageScreen(top.page, selections[(current + 1) % selections.length]), mode: top.mode});
}
