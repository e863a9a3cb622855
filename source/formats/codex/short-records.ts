// Quicker ways to the part of a record that its cost rests on. Each gives undefined for a layout that it does not know.
import {parseObject, type JsonObject} from '../../base/files/json.js';
import {decode} from '../../base/files/lines.js';

const COUNTS = String.raw`\{"input_tokens":(\d+),"cached_input_tokens":(\d+),(?:"cache_write_input_tokens":(\d+),)?"output_tokens":(\d+),(?:"reasoning_output_tokens":\d+,)?"total_tokens":(\d+)\}`;
const TOKEN_COUNT = new RegExp(
  String.raw`^\{"timestamp":"([^"]+)",(?:"ordinal":\d+,)?"type":"event_msg","payload":\{"type":"token_count","info":\{"total_token_usage":${COUNTS},"last_token_usage":${COUNTS}`,
);
const LONG_TEXT = Buffer.from('"base_instructions":{"text":"');
const [QUOTE, BACKSLASH] = Buffer.from('"\\');

/** A line that is cut short, or has another after it, is left to the full reading. */
const isOneRecord = (text: string): boolean => text.trimEnd().endsWith('}}') && !text.includes('{"timestamp"', 1);

const countsAt = (found: RegExpExecArray, first: number): JsonObject => ({
  input_tokens: Number(found[first]),
  cached_input_tokens: Number(found[first + 1]),
  cache_write_input_tokens: Number(found[first + 2] ?? 0),
  output_tokens: Number(found[first + 3]),
  total_tokens: Number(found[first + 4]),
});

export function shortTokenCount(bytes: Buffer): JsonObject | undefined {
  const text = bytes.toString('latin1');
  const found = TOKEN_COUNT.exec(text);
  if (!found || !isOneRecord(text)) return undefined;
  const info = {total_token_usage: countsAt(found, 2), last_token_usage: countsAt(found, 7)};
  return {timestamp: found[1], type: 'event_msg', payload: {type: 'token_count', info}};
}

/** The running totals that follow a response's own usage are left out. */
export function shortUsageRecord(bytes: Buffer): JsonObject | undefined {
  const text = decode(bytes);
  const totals = text.indexOf('},"turn_token_usage"');
  const isInOrder = totals > text.indexOf('"usage":') && !text.includes('"model"', totals);
  return isInOrder && isOneRecord(text) ? parseObject(`${text.slice(0, totals)}}}}`) : undefined;
}

/** Nine tenths of a rollout's first line is the system prompt, which is left out. */
export function shortOpening(bytes: Buffer): JsonObject | undefined {
  const key = bytes.indexOf(LONG_TEXT);
  if (key < 0) return undefined;
  const start = key + LONG_TEXT.length;
  let end = bytes.indexOf(QUOTE!, start);
  while (end > 0 && bytes[end - 1] === BACKSLASH) end = bytes.indexOf(QUOTE!, end + 1);
  return end < 0 ? undefined : parseObject(decode(bytes.subarray(0, start)) + decode(bytes.subarray(end)));
}
