import {layoutOf} from '../panes/layout.js';
import {topOf, withTop, type MenuChoice, type Menu, type State} from './state.js';

export const MENU_HELP = [
  {keys: ['down', 'up', 'tab'], help: 'Next, previous choice'},
  {keys: ['enter', 'esc'], help: 'Choose, cancel'},
  {keys: ['1', '2', '3'], help: 'Choose by number; in the scope, type instead'},
];

const MOVES: Readonly<Record<string, number>> = {
  down: 1,
  tab: 1,
  'ctrl+n': 1,
  j: 1,
  s: 1,
  up: -1,
  'shift+tab': -1,
  'ctrl+p': -1,
  k: -1,
};

export const choicesOf = (menu: Menu): readonly MenuChoice[] => menu.choicesFor(menu.query ?? '');

export function choose(state: State, menu: Menu, index: number): State {
  const choice = choicesOf(menu)[index];
  return choice ? choice.apply({...state, menu: undefined}) : state;
}

export function pressInMenu(state: State, menu: Menu, key: string): State {
  if (key === 'enter') return choose(state, menu, menu.cursor);
  if (key === 'esc' || key === 'q') return {...state, menu: undefined};
  if (/^[1-9]$/.test(key)) return choose(state, menu, Number(key) - 1);
  const count = choicesOf(menu).length || 1;
  return {...state, menu: {...menu, cursor: (menu.cursor + (MOVES[key] ?? 0) + count) % count}};
}

const setMode = (state: State, mode: number): State => withTop(state, {...topOf(state), mode, position: undefined});

/** Offers the focused pane's orders or filters, starting at the one after the present. Of two, it takes the other. */
export function openModeMenu(state: State, title: string, apply = setMode): State {
  const {modes = []} = layoutOf(state).focused;
  if (modes.length < 2) return state;
  const current = topOf(state).mode % modes.length;
  const cursor = (current + 1) % modes.length;
  if (modes.length === 2) return apply(state, cursor);
  const choices = modes.map((label, mode): MenuChoice => ({
    label,
    isCurrent: mode === current,
    apply: (chosen) => apply(chosen, mode),
  }));
  return {...state, menu: {title, choicesFor: () => choices, cursor}};
}

/** The footer's word for the key that opens the menu of a report. */
export function modeHint(state: State): string | undefined {
  const {modes = []} = layoutOf(state).focused;
  return modes.length === 2 ? modes[(topOf(state).mode + 1) % 2] : modes.length > 2 ? 'view' : undefined;
}
