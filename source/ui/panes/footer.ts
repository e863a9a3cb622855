import {bold, lineText, span, spread, type Line} from '../line.js';
import {activeBindings} from '../state/keys.js';
import {topOf, type State} from '../state/state.js';
import {isCharacter, isTyping} from '../state/typing.js';
import {keyName} from './about-pages.js';
import {inputLine} from './search.js';

/** Shown at the right, however little room there is. */
const ALWAYS = new Set(['help', 'quit']);

export function footerLine(state: State): Line {
  const {columns, notice = [], isFinding} = state;
  if (isFinding) return [...inputLine(' find ', topOf(state).find ?? '', columns), span('  '), ...notice];
  if (state.notice) return [span(' '), ...notice];
  const left: Array<Line[number]> = [];
  const right: Array<Line[number]> = [];
  const hints = activeBindings(state).flatMap(({keys, hint: word}) => {
    const hint = typeof word === 'function' ? word(state) : word;
    const key = keys.find((name) => !isTyping(state) || !isCharacter(name));
    return hint && key ? [{hint, line: [bold(` ${keyName(key)}`), span(` ${hint} `, 'muted')]}] : [];
  });
  for (const {line} of hints.filter(({hint}) => ALWAYS.has(hint))) right.push(...line);
  for (const {line} of hints.filter(({hint}) => !ALWAYS.has(hint))) {
    if (lineText([...left, ...line, ...right]).length > columns) break;
    left.push(...line);
  }
  return spread(left, right, columns);
}
