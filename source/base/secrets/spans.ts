import {stripVTControlCharacters} from 'node:util';
import {firstIndexWhere} from '../collections.js';
import {namedSecrets, type Span} from './named.js';
import {SECRET_PATTERNS} from './patterns.js';

export const MASK = '[masked]';

/** More rules, beside our own. */
export type Finder = (text: string) => Span[];

function* patternSpans(text: string): Generator<Span> {
  for (const {pattern, isSecret} of SECRET_PATTERNS) {
    // `matchAll` copies its pattern, which takes longer than searching most texts.
    if (text.search(pattern) < 0) continue;
    for (const {indices} of text.matchAll(pattern)) {
      const range = indices!.groups?.['secret'] ?? indices![0]!;
      if (!isSecret || isSecret(text.slice(...range))) yield range;
    }
  }
}

const ESCAPE = /\\[nrt"\\]/g;
const DEEPEST_ESCAPING = 3;

/** Logs hold JSON inside strings. Its escapes are undone, and what is found then is traced back to the text. */
function escapedSpans(text: string, more: Finder | undefined, depth: number): Span[] {
  const shifts: number[] = [];
  const plain = text.replace(ESCAPE, (escape, index: number) => {
    shifts.push(index - shifts.length);
    return JSON.parse(`"${escape}"`) as string;
  });
  if (shifts.length === 0 || depth === DEEPEST_ESCAPING) return [];
  const original = (index: number): number => index + firstIndexWhere(shifts, (shift) => shift >= index);
  return secretSpans(plain, more, depth + 1).map(([start, end]) => [original(start), original(end)]);
}

/** Where a text holds secrets, in order and without overlaps. */
function secretSpans(text: string, more: Finder | undefined, depth: number): Span[] {
  const merged: Array<[number, number]> = [];
  const found = [
    ...(more?.(text) ?? []),
    ...patternSpans(text),
    ...namedSecrets(text),
    ...escapedSpans(text, more, depth),
  ];
  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** The text with each secret replaced. Without `more` it knows only our own rules, which is enough for a label. */
export function withoutSecrets(text: string, hide: (secret: string) => string = () => MASK, more?: Finder): string {
  // Colours can split a secret, as `grep --color` does, and so can the NULs of a UTF-16 file.
  const plain = stripVTControlCharacters(text).replace(/[^\P{Cc}\t\n\r]/gu, '');
  let masked = '';
  let position = 0;
  for (const [start, end] of secretSpans(plain, more, 0)) {
    masked += plain.slice(position, start) + hide(plain.slice(start, end));
    position = end;
  }
  return position > 0 ? masked + plain.slice(position) : text;
}
