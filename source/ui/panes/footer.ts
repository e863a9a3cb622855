import {bold, lineText, span, spread, type Line} from '../line.js';
import {activeBindings} from '../state/keys.js';
import {topOf, type Menu, type State} from '../state/state.js';
import {isCharacter, isTyping} from '../state/typing.js';
import {keyName} from './about-pages.js';
import {inputLine} from './search.js';

/** Shown at the right, however little room there is. */
const ALWAYS = new Set(['help', 'quit']);

/** These come first, in this order, so that a narrow footer keeps them. */
const LEADING_KEYS = ['w', 't', '/', 'enter', 'esc', 's', '.', 'tab', 'y', 'S'];

const rankOf = (key: string): number => (LEADING_KEYS.includes(key) ? LEADING_KEYS.indexOf(key) : LEADING_KEYS.length);

const hintLine = (key: string, hint: string): Line => [bold(` ${key}`), span(` ${hint} `, 'muted')];

const menuHints = ({query}: Menu): Array<[string, string]> => [
  query === undefined ? ['1-9', 'choose'] : ['type', 'to narrow'],
  ['↑↓', 'move'],
  ['enter', 'choose'],
  ['esc', 'cancel'],
];

export function footerLine(state: State): Line {
  const {columns, notice = [], isFinding} = state;
  if (isFinding) return [...inputLine(' find ', topOf(state).find ?? '', columns), span('  '), ...notice];
  if (state.menu) return menuHints(state.menu).flatMap(([key, hint]) => hintLine(key, hint));
  if (state.notice) return [span(' '), ...notice];
  const left: Array<Line[number]> = [];
  const right: Array<Line[number]> = [];
  const hints = activeBindings(state).flatMap(({keys, hint: word}) => {
    const hint = typeof word === 'function' ? word(state) : word;
    const key = keys.find((name) => !isTyping(state) || !isCharacter(name));
    return hint && key ? [{hint, rank: rankOf(keys[0]!), line: hintLine(keyName(key), hint)}] : [];
  });
  for (const {line} of hints.filter(({hint}) => ALWAYS.has(hint))) right.push(...line);
  for (const {line} of hints.filter(({hint}) => !ALWAYS.has(hint)).sort((a, b) => a.rank - b.rank)) {
    if (lineText([...left, ...line, ...right]).length > columns) break;
    left.push(...line);
  }
  return spread(left, right, columns);
}
