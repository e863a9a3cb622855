import {closeSync, constants, openSync, readSync} from 'node:fs';
import {MAX_LINE_BYTES} from './limits.js';

/** A place in a file: its byte offset, and the number (from 1) of the line that holds it. */
export type Position = {readonly offset: number; readonly line: number};
export const FILE_START: Position = {offset: 0, line: 1};

export type Line = Position & {
  /** Valid only until the next line is taken. Absent when the line is longer than the limit. */
  readonly bytes: Buffer | undefined;
  /** The offset just past the line and its newline. */
  readonly end: number;
  /** False for a last line with no newline, which may still be being written. */
  readonly isTerminated: boolean;
};

const NEWLINE = 0x0a;
const FIRST_BLOCK_BYTES = 16 * 1024;
const BLOCK_BYTES = 256 * 1024;
const spareBuffers: Buffer[] = [];

// Without O_NONBLOCK, opening a file that was swapped for a named pipe would wait for ever.
export const openForReading = (file: string): number => openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);

export function readBytes(file: string, offset: number, length: number): Buffer {
  const descriptor = openForReading(file);
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}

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

/**
 * Splits on byte 0x0A alone: U+2028 and friends occur raw inside JSON strings. With `holding`, it leaps to the lines
 * that have those bytes, and numbers them as if there were no others.
 */
export function* readLines(file: string, from: Position = FILE_START, holding?: Buffer): Generator<Line> {
  let {line} = from;
  for (const block of readBlocks(file, from.offset)) {
    const {bytes, offset, isTerminated} = block;
    if (!bytes) yield {bytes, offset, line: line++, end: block.end, isTerminated};
    for (let start = 0; bytes && start <= bytes.length;) {
      const found = holding ? bytes.indexOf(holding, start) : start;
      if (found < 0) break;
      if (holding) start = bytes.lastIndexOf(NEWLINE, found) + 1;
      const newline = bytes.indexOf(NEWLINE, found);
      const stop = newline < 0 ? bytes.length : newline;
      const end = offset + stop + Number(isTerminated);
      yield {bytes: bytes.subarray(start, stop), offset: offset + start, line: line++, end, isTerminated};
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

const decoder = new TextDecoder();

/** UTF-8, without a leading byte order mark. */
export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);
