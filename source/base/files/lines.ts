import {closeSync, readSync} from 'node:fs';
import {arrayItems, opensArrayOfObjects} from './array-items.js';
import {contentOf, openForReading, readBytes} from './bytes.js';
import {isCompressed} from './compressed.js';
import {MAX_LINE_BYTES} from './limits.js';
import {FILE_START, type Line, type Position} from './line.js';

export {FILE_START, type Line, type Position};

/** Picks lines before they are cut out of the file's bytes. A line is kept if either test passes. */
export type LineFilter = {
  /** With no `wants`, the lines between those that have a key are not even counted in the others' numbers. */
  readonly keys?: readonly Buffer[];
  readonly wants?: (bytes: Buffer, start: number, end: number) => boolean;
  /** Every line is kept for as long as this holds. */
  readonly waits?: () => boolean;
};

const NEWLINE = 0x0a;
const FIRST_BLOCK_BYTES = 16 * 1024;
const BLOCK_BYTES = 256 * 1024;
const spareBuffers: Buffer[] = [];

/** One line or several, without the last one's newline. */
type Block = Omit<Line, 'line'>;

function* readBlocks(file: string, start: number): Generator<Block> {
  const descriptor = openForReading(file);
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafe(BLOCK_BYTES);
  const read = (into: Buffer, at: number): Buffer => into.subarray(0, readSync(descriptor, into, 0, into.length, at));
  // A line that outgrew the buffer is read again whole, so that no pieces pile up.
  const reread = (from: number, to: number): Buffer | undefined =>
    to - from > MAX_LINE_BYTES ? undefined : read(Buffer.allocUnsafe(to - from), from);
  try {
    let filled = read(buffer.subarray(0, FIRST_BLOCK_BYTES), start);
    let [offset, readAt] = [start, start];
    for (; filled.length > 0; filled = read(buffer, readAt)) {
      const isFresh = readAt === offset;
      const newline = isFresh ? filled.lastIndexOf(NEWLINE) : filled.indexOf(NEWLINE);
      readAt += newline < 0 ? filled.length : newline + 1;
      if (newline < 0) continue;
      const bytes = isFresh ? filled.subarray(0, newline) : reread(offset, readAt - 1);
      yield {bytes, offset, end: readAt, isTerminated: true};
      offset = readAt;
    }
    if (readAt > offset) yield {bytes: reread(offset, readAt), offset, end: readAt, isTerminated: false};
  } finally {
    spareBuffers.push(buffer);
    closeSync(descriptor);
  }
}

function* expandedBlocks(file: string, start: number): Generator<Block> {
  const content = contentOf(file);
  const end = Math.max(start, content.lastIndexOf(NEWLINE) + 1);
  if (end > start) yield {bytes: content.subarray(start, end - 1), offset: start, end, isTerminated: true};
  if (end < content.length) yield {bytes: content.subarray(end), offset: end, end: content.length, isTerminated: false};
}

/** Finds the next of several keys, and searches no part of the bytes twice for one key. */
function keyFinder(bytes: Buffer, keys: readonly Buffer[]): (from: number) => number {
  const next = keys.map(() => -1);
  return (from) => {
    let first = Infinity;
    for (let index = 0; index < keys.length; index++) {
      if (next[index]! < from) {
        const found = bytes.indexOf(keys[index]!, from);
        next[index] = found < 0 ? Infinity : found;
      }
      first = Math.min(first, next[index]!);
    }
    return first;
  };
}

const isArrayFile = (file: string): boolean =>
  !/\.(?:jsonl|txt)(?:\.gz|\.zst)?$/.test(file) && opensArrayOfObjects(readBytes(file, 0, FIRST_BLOCK_BYTES));

/** Whether the file is plain lines, so that what it gains can be read from the offset at which it ended. */
export const isPlainText = (file: string): boolean => !isCompressed(file) && !isArrayFile(file);

/**
 * Splits on byte 0x0A alone: U+2028 and friends occur raw inside JSON strings. A JSON array gives its objects instead.
 */
export function* readLines(file: string, from = FILE_START, {keys, wants, waits}: LineFilter = {}): Generator<Line> {
  if (isArrayFile(file)) return yield* arrayItems(contentOf(file), from);
  let {line} = from;
  for (const block of (isCompressed(file) ? expandedBlocks : readBlocks)(file, from.offset)) {
    const {bytes, offset, isTerminated} = block;
    if (!bytes) {
      yield {bytes, offset, line: line++, end: block.end, isTerminated};
      continue;
    }
    const nextKey = keys && keyFinder(bytes, keys);
    for (let start = 0; start <= bytes.length;) {
      const keepsAll = waits?.();
      const leaps = !keepsAll && keys !== undefined && wants === undefined;
      const found = leaps ? nextKey!(start) : start;
      if (found === Infinity) break;
      if (leaps) start = bytes.lastIndexOf(NEWLINE, found) + 1;
      const newline = bytes.indexOf(NEWLINE, found);
      const stop = newline < 0 ? bytes.length : newline;
      if (keepsAll || !wants || !isTerminated || wants(bytes, start, stop) || (nextKey && nextKey(start) < stop)) {
        const own = stop - start > MAX_LINE_BYTES ? undefined : bytes.subarray(start, stop);
        yield {bytes: own, offset: offset + start, line, end: offset + stop + Number(isTerminated), isTerminated};
      }
      line++;
      start = stop + 1;
    }
  }
}

export function readLineAt(file: string, position: Position): Line | undefined {
  const [line] = readLines(file, position);
  return line;
}

/** The start of the first whole line at or after `offset`. */
export function positionNear(file: string, offset: number): Position {
  for (const line of readLines(file)) if (line.offset >= offset) return {offset: line.offset, line: line.line};
  return FILE_START;
}

/** The offsets at which lines start, last first. */
export function* lineStartsBefore(file: string, end: number): Generator<number> {
  for (let to = end - 1; to > 0; to -= FIRST_BLOCK_BYTES) {
    const from = Math.max(0, to - FIRST_BLOCK_BYTES);
    let bytes = readBytes(file, from, to - from);
    for (let at = bytes.lastIndexOf(NEWLINE); at >= 0; at = bytes.lastIndexOf(NEWLINE)) {
      yield from + at + 1;
      bytes = bytes.subarray(0, at);
    }
  }
  yield 0;
}

/** UTF-8, without a leading byte order mark. */
export function decode(bytes: Buffer): string {
  const text = bytes.toString();
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}
