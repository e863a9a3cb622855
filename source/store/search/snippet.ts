import {safeLine} from '../../base/text/terminal-text.js';
import {type Mark} from '../explorer.js';
import {classAt, DIGIT, fold, SEPARATOR, UNSPACED, UPPER} from './characters.js';
import {type Needle} from './plan.js';

const BEFORE = 36;
const LENGTH = 200;

export type Match = {
  readonly at: number;
  /** The form of each needle that was found. */
  readonly forms: readonly string[];
  /** The words stand together, in the order typed. */
  readonly isTogether: boolean;
};

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(' ', '\\s+');
const patternOf = (forms: readonly string[]): string =>
  forms
    .toSorted((a, b) => b.length - a.length)
    .map(escaped)
    .join('|');

function startsWord(text: string, index: number): boolean {
  if (index === 0) return true;
  const [before, here] = [classAt(text, index - 1), classAt(text, index)];
  return (
    before === SEPARATOR ||
    before === UNSPACED ||
    here === SEPARATOR ||
    here === UNSPACED ||
    here === UPPER ||
    before === DIGIT
  );
}

/** Finds a plan's needles in text. */
export class Matcher {
  readonly #each: readonly RegExp[];
  readonly #together: RegExp | undefined;

  constructor(needles: readonly Needle[]) {
    const patterns = needles.map(({forms}) => patternOf(forms));
    this.#each = patterns.map((pattern) => new RegExp(pattern, 'g'));
    const joined = patterns.map((pattern) => `(${pattern})`).join('[^a-z0-9\\u00c0-\\u1fff]{0,8}');
    this.#together = patterns.length > 1 ? new RegExp(joined) : undefined;
  }

  /** `foldedText` is `fold(text)`. */
  match(text: string, foldedText: string): Match | undefined {
    const together = this.#together?.exec(foldedText);
    if (together) return {at: together.index, forms: together.slice(1), isTogether: true};
    const found: RegExpExecArray[] = [];
    for (const pattern of this.#each) {
      pattern.lastIndex = 0;
      let match = pattern.exec(foldedText);
      while (match && !startsWord(text, match.index)) match = pattern.exec(foldedText);
      if (!match) return undefined;
      found.push(match);
    }
    const longest = found.toSorted((a, b) => b[0].length - a[0].length)[0];
    return {at: longest?.index ?? 0, forms: found.map(([form]) => form), isTogether: found.length < 2};
  }

  /** One safe line around a match, with every needle in it marked. */
  snippet(text: string, at: number): {snippet: string; marks: Mark[]} {
    const earliest = Math.max(0, at - BEFORE);
    const start = earliest === 0 ? 0 : earliest + text.slice(earliest, at).search(/\s/) + 1;
    const window = safeLine(text.slice(start, start + LENGTH * 2));
    const isCut = window.length > LENGTH || start + LENGTH * 2 < text.length;
    const snippet = `${start > 0 ? '…' : ''}${safeLine(window.slice(0, LENGTH))}${isCut ? '…' : ''}`;
    const foldedSnippet = fold(snippet);
    const marks = this.#each
      .flatMap((pattern) => [...foldedSnippet.matchAll(new RegExp(pattern))])
      .filter(({index}) => startsWord(snippet, index))
      .map(({0: form, index}): Mark => [index, index + form.length])
      .sort((a, b) => a[0] - b[0]);
    let end = 0;
    return {snippet, marks: marks.filter((mark) => mark[0] >= end && (end = mark[1]))};
  }
}
