import {type Row} from '../../session/model.js';
import {type SessionPageName} from '../pages.js';
import {cursorOf, layoutOf} from '../panes/layout.js';
import {movePage} from './list.js';
import * as go from './navigation.js';
import {sessionScreen} from './screens.js';
import {topOf, type ScreenKind, type State} from './state.js';
import {seek} from './timeline-moves.js';

export type Binding = {
  readonly keys: readonly string[];
  readonly help: string;
  /** The word beside the key in the footer. Without one, the key is only in the help. */
  readonly hint?: string | ((state: State) => string | undefined);
  readonly applies?: (state: State) => boolean;
  /** Other keys are held back until the focused pane has its rows. */
  readonly runsWhileLoading?: boolean;
  /** `which` is the index in `keys` of the key that was pressed. */
  readonly run: (state: State, which: number) => State;
};

export type KeyGroup = {readonly title: string; readonly bindings: readonly Binding[]};

export const on =
  (...kinds: ScreenKind[]) =>
  (state: State): boolean =>
    kinds.includes(topOf(state).kind);

export const within = (applies: Binding['applies'], bindings: readonly Binding[]): Binding[] =>
  bindings.map((binding) => ({...binding, applies}));

/** Of a pair of keys, the first goes forward and the second back. */
export const directionOf = (which: number): 1 | -1 => (which % 2 === 0 ? 1 : -1);

export const pageBy =
  (share: number): Binding['run'] =>
  (state, which) =>
    go.moveCursor(state, (pane) => movePage(pane, directionOf(which) * Math.ceil(pane.height * share)));

export const jump = (keys: readonly string[], what: string, passes: (row: Row) => boolean, hint?: string): Binding => ({
  keys,
  hint,
  help: `Next, previous ${what}`,
  run: (state, which) => seek(state, directionOf(which), passes) ?? go.say(state, `No ${what} in this timeline`),
});

export const toggle = (
  key: string,
  name: 'usesMouse' | 'ringsBell',
  help: string,
  isOn: string,
  isOff: string,
): Binding => ({
  keys: [key],
  help,
  run: (state) => go.say({...state, [name]: !state[name]}, state[name] ? isOff : isOn, 'accent'),
});

export const openSessionPage = (key: string, name: SessionPageName, help: string): Binding => ({
  keys: [key],
  help,
  hint: name.toLowerCase(),
  run(state) {
    const {sessionId} = layoutOf(state);
    if (sessionId === undefined) return state;
    const agentId = state.stack.findLast((screen) => screen.kind === 'timeline')?.agentId;
    return go.openScreen(state, sessionScreen(name, sessionId, agentId));
  },
});

export function openHint(state: State): string | undefined {
  const {focused} = layoutOf(state);
  const index = cursorOf(focused);
  return index !== undefined && focused.open && (focused.canOpen?.(index) ?? true) ? 'open' : undefined;
}
