import {type Skimmer} from '../format.js';
import {shortOpening, shortTokenCount, shortUsageRecord} from './short-records.js';

const TIME_BYTES = '{"timestamp":"2026-01-01T00:00:00.000Z",'.length;
const ORDINAL = Buffer.from('"ordinal":');
const ITEM = Buffer.from('"type":"response_item","payload":{"type":"');
const EVENT = Buffer.from('"type":"event_msg","payload":{"type":"');
const TOKEN_COUNT = Buffer.from('token_count"');
const USAGE_RECORD = Buffer.from('"type":"token_usage_record"');
const OPENING = Buffer.from('"type":"session_meta"');
const LAUNCH = Buffer.from('agent_');
const NEXT_RECORD = Buffer.from('}{"time');
const COMMA = 0x2c;
const LONGEST_LAUNCH = 1024;

const typesOf = (...types: string[]): Buffer[] => types.map((type) => Buffer.from(`${type}"`));

/** The items and events that tell of tokens, the model, searches, or where a fork's own part begins. */
const WANTED = typesOf(
  'token_count',
  'thread_settings_applied',
  'task_started',
  'web_search_call',
  'sub_agent_activity',
);
/** A launched subagent whose rollout is missing makes the cost partial. */
const MAY_LAUNCH = typesOf('function_call_output', 'item_completed');
const UNWANTED_RECORDS = ['compacted', 'world_state'].map((type) => Buffer.from(`"type":"${type}"`));
/** The oldest rollouts have items with no envelope, and no counts. Only a message can name their project. */
const BARE_ITEMS = ['{"type":"function_call', '{"type":"reasoning"', '{"record_type"'].map((text) => Buffer.from(text));

function hasAt(bytes: Buffer, at: number, text: Buffer): boolean {
  for (let index = 0; index < text.length; index++) if (bytes[at + index] !== text[index]) return false;
  return true;
}

/** Where a record's `type` key lies, if the line opens as Codex writes it. */
function typeKeyAt(bytes: Buffer, start: number): number {
  let at = start + TIME_BYTES;
  if (hasAt(bytes, at, ORDINAL)) while (at < bytes.length && bytes[at++] !== COMMA);
  return at;
}

/** A line that does not open as Codex writes them is wanted, so no other layout loses a count. */
function wants(bytes: Buffer, start: number, end: number): boolean {
  const key = typeKeyAt(bytes, start);
  const opening = hasAt(bytes, key, ITEM) ? ITEM : hasAt(bytes, key, EVENT) ? EVENT : undefined;
  if (!opening) {
    return (
      !UNWANTED_RECORDS.some((type) => hasAt(bytes, key, type)) && !BARE_ITEMS.some((type) => hasAt(bytes, start, type))
    );
  }
  const at = key + opening.length;
  for (const type of WANTED) if (hasAt(bytes, at, type)) return true;
  if (end - start > LONGEST_LAUNCH) return false;
  for (const type of MAY_LAUNCH) if (hasAt(bytes, at, type)) return bytes.subarray(at, end).includes(LAUNCH);
  return false;
}

function shortRecord(bytes: Buffer): ReturnType<Skimmer> {
  const key = typeKeyAt(bytes, 0);
  if (hasAt(bytes, key + EVENT.length, TOKEN_COUNT)) return shortTokenCount(bytes);
  if (hasAt(bytes, key, USAGE_RECORD)) return shortUsageRecord(bytes);
  return hasAt(bytes, key, OPENING) ? shortOpening(bytes) : undefined;
}

/** Keeps what a session's cost rests on, and the rare line that holds two records. */
export const usageSkimmer: Skimmer = Object.assign(shortRecord, {keys: [NEXT_RECORD], wants});
