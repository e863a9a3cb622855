import {safeText, takeWidth, widthOf} from '../../base/text/terminal-text.js';
import {lineText, span, type Line, type Span, type Tone} from '../line.js';

/** Lays out log text, which it must make safe, in lines of at most `width` cells. */
export type Draw = (text: string, width: number) => Line[];

const TAB_CELLS = 4;

const expandTabs = (line: string): string =>
  line
    .split('\t')
    .map((cell, index, {length}) =>
      index < length - 1 ? cell + ' '.repeat(TAB_CELLS - (widthOf(cell) % TAB_CELLS)) : cell,
    )
    .join('');

/** Safe text whose only control is the newline. A progress bar's carriage returns become lines. */
export const readable = (text: string): string =>
  safeText(text.replace(/\r\n?/g, '\n')).split('\n').map(expandTabs).join('\n');

export function splitLines(spans: readonly Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const piece of spans) {
    for (const [index, text] of piece.text.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)!.push({...piece, text});
    }
  }
  return lines;
}

/** How much of `text` goes on a row: whole words, unless that would leave most of the row empty. */
function rowLength(text: string, width: number): number {
  const fitting = takeWidth(text, width) || String.fromCodePoint(text.codePointAt(0)!);
  if (fitting.length === text.length || text[fitting.length] === ' ') return fitting.length;
  const afterSpace = fitting.lastIndexOf(' ') + 1;
  const splitsNoGrapheme = !/^[\p{M}\u200D]/u.test(text.slice(afterSpace, afterSpace + 2));
  return afterSpace > fitting.length / 2 && splitsNoGrapheme ? afterSpace : fitting.length;
}

function wrapLine(line: Line, width: number): Line[] {
  const rows: Line[] = [];
  let [index, offset] = [0, 0];
  const take = (length: number): Line => {
    const row: Span[] = [];
    for (let wanted = length; wanted > 0;) {
      const piece = line[index]!;
      const text = piece.text.slice(offset, offset + wanted);
      row.push({...piece, text});
      wanted -= text.length;
      offset += text.length;
      if (offset === piece.text.length) [index, offset] = [index + 1, 0];
    }
    return row;
  };
  for (let rest = lineText(line); rest;) {
    const length = rowLength(rest, width);
    rows.push(take(length));
    // The space at which a row breaks is not carried over.
    const gap = Number(rest[length] === ' ');
    take(gap);
    rest = rest.slice(length + gap);
  }
  return rows.length > 0 ? rows : [[]];
}

/** Spans of `readable` text, broken at newlines and by display width, between graphemes. */
export const wrap = (spans: readonly Span[], width: number): Line[] =>
  splitLines(spans).flatMap((line) => wrapLine(line, Math.max(1, width)));

/** What `draw` gives for the room that is left, with `first` before its first line and `later` before the others. */
export function hang(first: Span, width: number, draw: (width: number) => Line[], later?: Span): Line[] {
  const cells = widthOf(first.text);
  const lines = draw(width - cells);
  const indent = later ?? span(' '.repeat(cells));
  return (lines.length > 0 ? lines : [[]]).map((line, index) => [index === 0 ? first : indent, ...line]);
}

export const plain =
  (tone?: Tone): Draw =>
  (text, width) =>
    wrap([span(readable(text).trimEnd(), tone)], width);
