import {decode} from '../../base/files/lines.js';

/** A text of any length in pieces that are each quick to lay out. Joined, they are the whole text. */
export type Parts = {readonly count: number; readonly at: (index: number) => string};

/** In UTF-16 units or bytes: some hundreds of lines. */
export const PART_SIZE = 32_000;
const LINE_END_REACH = 2000;

type Units = {
  readonly length: number;
  /** One character for each unit. */
  readonly peek: (start: number, end: number) => string;
  readonly read: (start: number, end: number) => string;
  readonly characterStart: RegExp;
};

/** Each edge is found from its own neighbourhood, so the last part costs no more than the first. */
function partsOf({length, peek, read, characterStart}: Units): Parts {
  const count = Math.max(1, Math.ceil((length - LINE_END_REACH) / PART_SIZE));
  const edge = (index: number): number => {
    if (index === 0 || index === count) return index === 0 ? 0 : length;
    const start = index * PART_SIZE;
    const ahead = peek(start, start + LINE_END_REACH);
    return start + (ahead.indexOf('\n') + 1 || Math.max(0, ahead.search(characterStart)));
  };
  return {count, at: (index) => read(edge(index), edge(index + 1))};
}

export function partsOfText(text: string): Parts {
  const read = (start: number, end: number): string => text.slice(start, end);
  return partsOf({length: text.length, peek: read, read, characterStart: /[^\uDC00-\uDFFF]/});
}

/** UTF-8 that is decoded a part at a time. */
export const partsOfBytes = (length: number, bytesAt: (start: number, end: number) => Buffer): Parts =>
  partsOf({
    length,
    peek: (start, end) => bytesAt(start, end).toString('latin1'),
    read: (start, end) => decode(bytesAt(start, end)),
    characterStart: /[^\u0080-\u00BF]/,
  });
