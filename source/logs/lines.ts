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
const BLOCK_BYTES = 512 * 1024;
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

/** Splits on byte 0x0A alone: U+2028 and friends occur raw inside JSON strings. */
export function* readLines(file: string, from: Position = FILE_START): Generator<Line> {
  const descriptor = openForReading(file);
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafe(BLOCK_BYTES);
  try {
    let block = buffer.subarray(0, FIRST_BLOCK_BYTES);
    let {offset, line} = from;
    let readAt = offset;
    for (let count = 0; ;) {
      const filled = block.subarray(0, (count = readSync(descriptor, block, 0, block.length, readAt)));
      const blockOffset = readAt;
      readAt += count;
      // A line that began in an earlier block is read again whole, so that no pieces pile up.
      const bytesUpTo = (end: number): Buffer | undefined => {
        if (offset >= blockOffset) return filled.subarray(offset - blockOffset, end - blockOffset);
        if (end - offset > MAX_LINE_BYTES) return undefined;
        const whole = Buffer.allocUnsafe(end - offset);
        return whole.subarray(0, readSync(descriptor, whole, 0, whole.length, offset));
      };
      if (count === 0) {
        if (readAt > offset) yield {bytes: bytesUpTo(readAt), offset, line, end: readAt, isTerminated: false};
        return;
      }
      for (let at = filled.indexOf(NEWLINE); at >= 0; at = filled.indexOf(NEWLINE, at + 1)) {
        const end = blockOffset + at + 1;
        yield {bytes: bytesUpTo(end - 1), offset, line, end, isTerminated: true};
        offset = end;
        line++;
      }
      block = buffer;
      if (offset > blockOffset && count === block.length) readAt = offset;
    }
  } finally {
    spareBuffers.push(buffer);
    closeSync(descriptor);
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

const decoder = new TextDecoder();

/** UTF-8, without a leading byte order mark. */
export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);
