import {parseObject, textOf, type JsonObject} from '../../base/files/json.js';
import {MAX_LINE_BYTES} from '../../base/files/limits.js';
import {decode, readLineAt} from '../../base/files/lines.js';
import {describeError} from '../../base/input-error.js';
import {type Source} from '../../formats/entry.js';
import {type Row} from '../../session/model.js';
import {partsOfBytes, partsOfText, type Parts} from './parts.js';

export type RawLine = {readonly source: Source} & ({readonly parts: Parts} | {readonly problem: string});

/** A longer line is shown as it was written, without being parsed. */
const MOST_PARSED_BYTES = 2 ** 20;

function ownSources(row: Row): Source[] {
  if (row.kind === 'hook') return row.run.sources;
  return row.kind === 'tool' && row.call.result ? [row.source, row.call.result] : [row.source];
}

/** Every log line that a row and its children were made from, each once. */
export function sourcesOf(row: Row): Source[] {
  const sources = [row, ...row.children].flatMap(ownSources);
  return [...new Map(sources.map((source) => [`${source.offset} ${source.file}`, source])).values()];
}

/** Nothing past the nesting limit, where the indents would be many times the size of the text. */
export function indented(record: JsonObject | undefined): string | undefined {
  try {
    textOf(record);
    return JSON.stringify(record, undefined, 2);
  } catch {
    return undefined;
  }
}

export function readRawLine(source: Source): RawLine {
  try {
    const line = readLineAt(source.file, source);
    if (!line) return {source, problem: 'the file no longer has this line'};
    const {bytes} = line;
    if (!bytes) return {source, problem: `longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`};
    if (bytes.length > MOST_PARSED_BYTES) {
      return {source, parts: partsOfBytes(bytes.length, (start, end) => bytes.subarray(start, end))};
    }
    const text = decode(bytes);
    return {source, parts: partsOfText(indented(parseObject(text)) ?? text)};
  } catch (error) {
    return {source, problem: describeError(error)};
  }
}
