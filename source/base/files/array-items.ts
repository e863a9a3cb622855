import {type Line, type Position} from './line.js';

const [NEWLINE, QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('\n"\\{}');

export const opensArrayOfObjects = (opening: Buffer): boolean => /^\s*\[\s*\{/.test(opening.toString());

/** The objects of a JSON array, each as if it were a line, so that one bad object costs only itself. */
export function* arrayItems(content: Buffer, from: Position): Generator<Line> {
  let {line} = from;
  let start = from;
  let depth = 0;
  let isInString = false;
  for (let at = from.offset; at < content.length; at++) {
    const byte = content[at];
    if (byte === NEWLINE) {
      line++;
      isInString = false;
    } else if (isInString) {
      if (byte === BACKSLASH) at++;
      else isInString = byte !== QUOTE;
    } else if (byte === QUOTE) {
      isInString = true;
    } else if (byte === OPEN) {
      if (depth++ === 0) start = {offset: at, line};
    } else if (byte === CLOSE && depth > 0 && --depth === 0) {
      yield {...start, bytes: content.subarray(start.offset, at + 1), end: at + 1, endLine: line, isTerminated: true};
    }
  }
  if (depth > 0) yield {...start, bytes: content.subarray(start.offset), end: content.length, isTerminated: false};
}
