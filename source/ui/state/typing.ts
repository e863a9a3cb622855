import {safeText} from '../../base/text/terminal-text.js';
import {type Input} from '../terminal/input.js';
import {findNext} from './find.js';
import {topOf, withTop, type State} from './state.js';

const LONGEST_TEXT = 500;

/** Keys that change text while it is typed. */
export const EDITING_KEYS: ReadonlyArray<{
  readonly keys: readonly string[];
  readonly help: string;
  readonly edit: (text: string) => string;
}> = [
  {keys: ['backspace'], help: 'Delete a character', edit: (text) => [...text].slice(0, -1).join('')},
  {keys: ['ctrl+w'], help: 'Delete a word', edit: (text) => text.slice(0, text.trimEnd().lastIndexOf(' ') + 1)},
  {keys: ['ctrl+u'], help: 'Delete all', edit: () => ''},
];

export const isCharacter = (key: string): boolean => [...key].length === 1;

export const isTyping = (state: State): boolean =>
  state.menu ? state.menu.query !== undefined : state.isFinding || topOf(state).kind === 'search';

/** What an input does to the text being typed, if any is. */
export function editFor(state: State, input: Input): ((text: string) => string) | undefined {
  if (!isTyping(state)) return undefined;
  if (input.type === 'paste') return (text) => (text + safeText(input.text.replace(/\s+/g, ' '))).trimStart();
  if (input.type !== 'key') return undefined;
  if (isCharacter(input.key)) return (text) => text + safeText(input.key).replace(/\s/, ' ');
  // The caret does not move, but these must not close the search or open a hit.
  if (input.key === 'left' || input.key === 'right') return (text) => text;
  return EDITING_KEYS.find(({keys}) => keys.includes(input.key))?.edit;
}

export function type(state: State, edit: (text: string) => string): State {
  const top = topOf(state);
  const edited = (text = ''): string => edit(text).slice(0, LONGEST_TEXT);
  if (state.menu) return {...state, menu: {...state.menu, query: edited(state.menu.query), cursor: 0}};
  if (top.kind === 'search') return withTop(state, {...top, query: edited(top.query), position: undefined});
  return findNext(withTop(state, {...top, find: edited(top.find)}), 1, true);
}
