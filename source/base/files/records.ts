import {arrayItems} from './array-items.js';
import {contentSize} from './bytes.js';
import {parseObject, type JsonObject} from './json.js';
import {decode, FILE_START, lineStartsBefore, readLineAt, readLines} from './lines.js';

/** A log shows what it is within this many lines. */
const LINES_TRIED = 50;

/** The JSON objects among a file's opening lines. */
export function* firstRecords(file: string): Generator<JsonObject> {
  let count = LINES_TRIED;
  for (const {bytes} of readLines(file)) {
    const text = bytes ? decode(bytes).trim() : '';
    const record = parseObject(text);
    if (record) yield record;
    if (text && --count === 0) return;
  }
}

/** A file's first line as an object; undefined when it is none, or cannot be read. `shorten` may spare some parsing. */
export function openingRecord(
  file: string,
  shorten?: (bytes: Buffer) => JsonObject | undefined,
): JsonObject | undefined {
  try {
    for (const {bytes} of readLines(file)) {
      const record = bytes && (shorten?.(bytes) ?? parseObject(decode(bytes)));
      if (record || !bytes || decode(bytes).trim()) return record;
    }
  } catch {
    // Reading the file names the cause.
  }
  return undefined;
}

/** The JSON objects among a file's closing lines, last first. */
export function* lastRecords(file: string, size: number): Generator<JsonObject> {
  let count = LINES_TRIED;
  for (const offset of lineStartsBefore(file, contentSize(file, size))) {
    const bytes = readLineAt(file, {offset, line: 1})?.bytes;
    const record = bytes && parseObject(decode(bytes));
    if (record) yield record;
    if (--count === 0) return;
  }
}

/** The objects of a line that holds several with nothing between them; none for any other line. */
export function joinedRecords(bytes: Buffer): JsonObject[] {
  const texts = Array.from(arrayItems(bytes, FILE_START), (item) => decode(item.bytes!));
  const records = texts.map(parseObject).filter((record) => record !== undefined);
  return records.length === texts.length && texts.join('') === decode(bytes).trim() ? records : [];
}
