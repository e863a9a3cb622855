import {isObject, parseObject, type JsonObject} from '../../base/files/json.js';
import {decode} from '../../base/files/lines.js';
import {type Skimmer} from '../format.js';
import {isOpeningCount} from './classify/usage.js';

// A key of under eight bytes that opens with a rare one is found ten times sooner than a whole field name.
/** Ends the name of every token count: in a response, a total, a compaction and a subagent's report. */
const COUNT_KEY = Buffer.from('kens":');
/** The receipt for a subagent that runs in the background has no count, and names it in its text. */
const AGENT_IN_TEXT_KEY = Buffer.from('Id: ');
const RELOCATION_KEY = Buffer.from('Cwd":');

const REQUEST_OPENING = Buffer.from('{"type":"api-request');
const NO_STOP_REASON = Buffer.from('"stop_reason":null');
const ID_KEY = '"id":"';
const KEY_AND_COUNT_BYTES = 24;

/** A response that the next line may only repeat. */
type Last = {readonly quotedId: string; readonly counts: string; readonly isUnfinished: boolean};

/** An assistant record's message, also where the record is embedded in a progress record. */
function responseOf(record: JsonObject): JsonObject | undefined {
  const {data} = record;
  const isEmbedded = record['type'] === 'progress' && isObject(data) && data['type'] === 'agent_progress';
  const holder = isEmbedded ? data['message'] : record;
  return isObject(holder) && holder['type'] === 'assistant' && isObject(holder['message'])
    ? holder['message']
    : undefined;
}

/** The id has only its closing quote, so that the search opens with a rarer byte. */
function repeats(bytes: Buffer, counts: string, last: Last | undefined): boolean {
  const at = counts === last?.counts ? bytes.indexOf(last.quotedId) : -1;
  const hasId = at > 0 && bytes.toString('latin1', at - ID_KEY.length, at) === ID_KEY;
  return hasId && (!last!.isUnfinished || bytes.includes(NO_STOP_REASON));
}

/** A transcript's response with only the fields that its usage is read from. */
const trimmed = (record: JsonObject, {id, model, usage, stop_reason}: JsonObject): JsonObject => ({
  type: 'assistant',
  message: {id, model, usage, stop_reason},
  uuid: record['uuid'],
  parentUuid: record['parentUuid'],
  timestamp: record['timestamp'],
  sessionId: record['sessionId'],
  isSidechain: record['isSidechain'],
  agentId: record['agentId'],
  requestId: record['requestId'],
  requestSessionId: record['requestSessionId'],
  forkedFrom: record['forkedFrom'],
  costUSD: record['costUSD'],
});

/** Keeps what usage is counted from: responses without their text, totals, compactions and subagents' receipts. */
export function usageSkimmer(): Skimmer {
  let last: Last | undefined;
  const skim: Skimmer = (bytes) => {
    const start = bytes.indexOf(COUNT_KEY);
    // Source code has the short keys too.
    if (start < 0) return bytes.includes('agentId: ') || bytes.includes('relocatedCwd') ? undefined : null;
    if (REQUEST_OPENING.compare(bytes, 0, Math.min(bytes.length, REQUEST_OPENING.length)) === 0) return null;
    const counts = bytes.toString('latin1', start, bytes.lastIndexOf(COUNT_KEY) + KEY_AND_COUNT_BYTES);
    if (repeats(bytes, counts, last)) return null;
    const record = parseObject(decode(bytes));
    const message = record && responseOf(record);
    const usage = message?.['usage'];
    if (!message || !isObject(usage)) return record ?? null;
    last = undefined;
    // Without the size of the request, it takes every record and its calls to tell two responses with one id apart.
    if (!usage['input_tokens'] && !usage['cache_read_input_tokens']) return record;
    const isUnfinished = isOpeningCount(message['stop_reason'], Number(usage['output_tokens']));
    const isRepeatable = typeof message['id'] === 'string' && Boolean(message['stop_reason'] ?? record['requestId']);
    if (isRepeatable) last = {quotedId: `${message['id'] as string}"`, counts, isUnfinished};
    return record['type'] === 'assistant' && 'sessionId' in record ? trimmed(record, message) : record;
  };
  return Object.assign(skim, {keys: [COUNT_KEY, AGENT_IN_TEXT_KEY, RELOCATION_KEY]});
}
