import {type History} from '../source/analysis/history.js';
import {threadsOf, type Row, type Session} from '../source/session/model.js';
import {type Random} from './random.js';

export type Query = {readonly text: string; readonly kind: 'word' | 'phrase'; readonly sessionId: string};

export const RULE = `A session is drawn, then one of its prompts, replies or tool calls (input and output, subagents included), then a
word of 6 to 20 letters or a phrase of three adjacent words, one of them of 5 letters or more. Words are plain ones, in a
script with case. It is kept if no other session has that word or sequence; half are words and half phrases. Phrases are
typed without quotes. The typo swaps, drops, inserts or replaces one letter, anywhere in the longest word.`;

/** Most of what is drawn is also in other sessions. */
const DRAWN_PER_KEPT = 200;

const PATTERNS = {
  word: /(?<![\p{L}\p{N}_+=])[\p{Lu}\p{Ll}]\p{Ll}{5,19}(?![\p{L}\p{N}_+=])/gu,
  phrase: /(?<!\S)[\p{Lu}\p{Ll}]\p{Ll}{1,19} \p{Ll}{2,20} \p{Ll}{2,20}(?![\p{L}\p{N}_'’])/gu,
} as const;

const textOf = (row: Row): string => (row.kind === 'tool' ? `${row.text}\n${row.call.result?.text ?? ''}` : row.text);
const rowsOf = (session: Session): Row[] =>
  threadsOf(session).flatMap(({rows}) => rows.flatMap((row) => [row, ...row.children]));
const longestWord = (text: string): string => text.split(' ').reduce((a, b) => (b.length > a.length ? b : a));

function drawFrom(rows: readonly Row[], kind: Query['kind'], random: Random): string | undefined {
  const found = textOf(random.pick(rows))
    .match(PATTERNS[kind])
    ?.filter((text) => longestWord(text).length >= 5);
  return found?.length ? random.pick(found).toLowerCase() : undefined;
}

/** Which of `wanted` a session has, with the parts of camelCase names counted as words. */
function foundIn(session: Session, wanted: ReadonlyMap<string, unknown>): Set<string> {
  const found = new Set<string>();
  for (const row of rowsOf(session)) {
    const words =
      textOf(row)
        .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
        .toLowerCase()
        .match(/\p{L}+/gu) ?? [];
    for (const [index, word] of words.entries()) {
      for (const text of [word, `${word} ${words[index + 1]} ${words[index + 2]}`])
        if (wanted.has(text)) found.add(text);
    }
  }
  return found;
}

/** Up to `count` queries by `RULE`. One session at a time is held in memory. */
export async function drawQueries(history: History, count: number, random: Random): Promise<Query[]> {
  const ids = (await history.sessions()).map(({id}) => id).sort();
  const drawn = new Map<string, Query & {readonly order: number}>();
  for (const sessionId of ids) {
    const rows = rowsOf(await history.session(sessionId)).filter(({kind}) =>
      ['prompt', 'reply', 'tool'].includes(kind),
    );
    for (let draw = 0; rows.length > 0 && draw < Math.max(2, (count * DRAWN_PER_KEPT) / ids.length); draw++) {
      const kind = draw % 2 ? 'word' : 'phrase';
      const text = drawFrom(rows, kind, random);
      if (text) drawn.set(text, {text, kind, sessionId, order: random.next()});
    }
  }
  for (const id of ids) {
    for (const text of foundIn(await history.session(id), drawn))
      if (drawn.get(text)!.sessionId !== id) drawn.delete(text);
  }
  const kept = [...drawn.values()].sort((a, b) => a.order - b.order);
  return Object.keys(PATTERNS).flatMap((wanted) => kept.filter(({kind}) => kind === wanted).slice(0, count / 2));
}

const TYPOS: ReadonlyArray<(before: string, after: string, letter: string) => string> = [
  (before, after) => before + after.charAt(1) + after.charAt(0) + after.slice(2),
  (before, after) => before + after.slice(1),
  (before, after, letter) => before + letter + after,
  (before, after, letter) => before + letter + after.slice(1),
];

export function withTypo(text: string, random: Random): string {
  const word = longestWord(text);
  const at = random.below(word.length);
  const letter = random.pick(/^[a-z]+$/.test(word) ? 'abcdefghijklmnopqrstuvwxyz' : word);
  const typed = random.pick(TYPOS)(word.slice(0, at), word.slice(at), letter);
  return typed === word ? withTypo(text, random) : text.replace(word, typed);
}
