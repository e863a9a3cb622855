import {isObject, parseObject, type JsonObject} from '../../base/files/json.js';
import {decode} from '../../base/files/lines.js';

/**
 * Spares a reader that wants only part of a log the parsing of the rest. Given a whole line, it answers null when the
 * line holds nothing new, the wanted part of its record, or undefined to have it read in the usual way.
 */
export type Skimmer = {
  (bytes: Buffer): JsonObject | null | undefined;
  /** Lines without these bytes are leapt over, and not counted in the numbers of the others. */
  readonly key?: Buffer;
};

// Keys are cut to seven bytes that open with a rare one, which is found ten times sooner than a whole key.
const COUNT_KEY = Buffer.from('_tokens');
const HOOK_START_KEY = Buffer.from('k_progr');
const RESULT_COPY_KEY = Buffer.from('UseResu');
const RESPONSE_TYPE = Buffer.from('"assistant"');
const ID_KEY = '"id":"';
const HOOK_START = /^"data":\{"type":"hook_progress"(?:,"\w+":"(?:[^"\\]|\\.)*")+\}/;
const BEFORE_RESULT_COPY = ['isSidechain', 'message', 'timestamp'];
const KEY_AND_COUNT_BYTES = 24;
const LONG_LINE_BYTES = 2048;

/** An assistant record's message, also where the record is embedded in a progress record. */
function responseOf(record: JsonObject): JsonObject | undefined {
  const {data} = record;
  const isEmbedded = record['type'] === 'progress' && isObject(data) && data['type'] === 'agent_progress';
  const holder = isEmbedded ? data['message'] : record;
  return isObject(holder) && holder['type'] === 'assistant' && isObject(holder['message'])
    ? holder['message']
    : undefined;
}

/** `quoted` has only its closing quote, so that the search opens with a rare byte. */
function hasId(bytes: Buffer, quoted: string): boolean {
  const at = bytes.indexOf(quoted);
  return at > 0 && bytes.toString('latin1', at - ID_KEY.length, at) === ID_KEY;
}

/** Keeps the token counts. */
export function usageSkimmer(): Skimmer {
  let last = {id: '', counts: ''};
  const skim: Skimmer = (bytes) => {
    // Source code and subagents' reports mention tokens too.
    if (bytes.length > LONG_LINE_BYTES && !bytes.includes(RESPONSE_TYPE)) return null;
    const end = bytes.lastIndexOf(COUNT_KEY) + KEY_AND_COUNT_BYTES;
    const counts = bytes.toString('latin1', bytes.indexOf(COUNT_KEY), end);
    // Each block of a response is a line with the same id and counts.
    if (counts === last.counts && hasId(bytes, last.id)) return null;
    const record = parseObject(decode(bytes));
    const {id, model, usage} = (record && responseOf(record)) ?? {};
    if (!record || !isObject(usage)) return null;
    if (id && typeof id === 'string') last = {id: `${id}"`, counts};
    const {type, uuid, timestamp, isSidechain, agentId} = record;
    return type === 'assistant' ? {type, uuid, timestamp, isSidechain, agentId, message: {id, model, usage}} : record;
  };
  return Object.assign(skim, {key: COUNT_KEY});
}

/** A tool's output is written twice; the copy in `toolUseResult`, a quarter of all bytes, follows the message. */
function withoutResultCopy(bytes: Buffer): JsonObject | undefined {
  const comma = bytes.indexOf(RESULT_COPY_KEY) - ',"tool'.length;
  const record = comma > 0 ? parseObject(`${decode(bytes.subarray(0, comma))}}`) : undefined;
  return record?.['type'] === 'user' && BEFORE_RESULT_COPY.every((key) => key in record) ? record : undefined;
}

/** Keeps the text that can be searched. */
export function textSkimmer(): Skimmer {
  const started = new Set<string>();
  return (bytes) => {
    if (bytes.length > LONG_LINE_BYTES) return withoutResultCopy(bytes);
    const start = bytes.indexOf(HOOK_START_KEY) - '"data":{"type":"hoo'.length;
    // A hook's start is logged at every firing in the same words.
    const words = start < 0 ? undefined : HOOK_START.exec(bytes.toString('latin1', start))?.[0];
    if (words === undefined) return undefined;
    if (started.has(words)) return null;
    const record = parseObject(decode(bytes));
    if (record?.['type'] === 'progress') started.add(words);
    return record;
  };
}
