import {type Page} from '../page.js';
import {layoutOf} from '../panes/layout.js';
import {type Input} from '../terminal/input.js';
import {perform, withBell} from './acting.js';
import {bindingFor} from './keys.js';
import {land} from './landing.js';
import {pressInMenu} from './menu.js';
import {click, wheel} from './mouse.js';
import {topOf, withTop, type Data, type Loaded, type Screen, type State} from './state.js';
import {editFor, type} from './typing.js';

export type StateAction =
  | Input
  | {readonly type: 'data'; readonly data: Partial<Data>}
  | ({readonly type: 'page'; readonly page: Page; readonly loaded: Loaded} & Pick<Screen<'page'>, 'selection'>)
  | {readonly type: 'hits'; readonly answer: Screen<'search'>['answer']}
  | {readonly type: 'restart'; readonly state: State}
  | {readonly type: 'performed'};

function press(state: State, key: string, before: State): State {
  if (key !== 'ctrl+c') {
    if (state.menu) return pressInMenu(state, state.menu, key);
    if (before.unconfirmed) return key === 'enter' || key === 'y' ? perform(state, before.unconfirmed) : state;
    if (before.isFinding && key === 'enter') return {...state, notice: before.notice};
    if (before.isFinding && key === 'esc') return withTop(state, {...topOf(state), find: undefined});
  }
  const binding = bindingFor(state, key);
  return binding ? binding.run(state, binding.keys.indexOf(key)) : state;
}

function handle(before: State, input: Input): State {
  const edit = editFor(before, input);
  if (edit) return type({...before, notice: undefined}, edit);
  const state = {...before, notice: undefined, unconfirmed: undefined, isFinding: false};
  if (input.type === 'key') return press(state, input.key, before);
  if (input.type === 'paste' || !state.usesMouse) return before;
  return input.type === 'click' ? click(state, input) : wheel(state, input, input.direction);
}

const withScreens = (state: State, change: (screen: Screen) => Screen): State => ({
  ...state,
  stack: state.stack.map(change),
});

function apply(state: State, action: StateAction): State {
  switch (action.type) {
    case 'data':
      return withBell({...state, ...action.data}, state);
    case 'restart':
      return {...action.state, columns: state.columns, rows: state.rows, usesMouse: state.usesMouse};
    case 'performed':
      return {...state, effects: []};
    case 'hits':
      return withScreens(state, (screen) =>
        screen.kind === 'search' && screen === topOf(state) ? {...screen, answer: action.answer} : screen,
      );
    case 'page':
      return withScreens(state, (screen) =>
        screen.kind === 'page' && screen.page === action.page && screen.selection === action.selection
          ? {...screen, loaded: action.loaded}
          : screen,
      );
    default:
      return handle(state, action);
  }
}

export const reduce = (state: State, action: StateAction): State => land(apply(state, action));

/** False for a key that would act on rows that are still being read. */
export function isReadyFor(state: State, input: Input): boolean {
  if (input.type !== 'key' || state.menu || editFor(state, input)) return true;
  return !layoutOf(state).focused.isLoading || bindingFor(state, input.key)?.runsWhileLoading === true;
}
