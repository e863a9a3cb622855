import {isObject, parseObject, type JsonObject} from '../../base/files/json.js';
import {decode} from '../../base/files/lines.js';
import {type Skimmer} from '../format.js';
import {isOpeningCount} from './classify/usage.js';

// A key of under eight bytes that opens with a rare one is found ten times sooner than a whole field name.
/** Ends the name of every token count: in a response, a total, a compaction and a subagent's report. */
const COUNT_KEY = Buffer.from('kens":');
const LAUNCH_KEY = Buffer.from('_launch');
const RELOCATION_KEY = Buffer.from('Cwd":');

const REQUEST_OPENING = '{"type":"api-request';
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

/** Keeps what usage is counted from: responses without their text, totals, compactions and subagents' receipts. */
export function usageSkimmer(): Skimmer {
  let last: Last | undefined;
  const skim: Skimmer = (bytes) => {
    if (bytes.toString('latin1', 0, REQUEST_OPENING.length) === REQUEST_OPENING) return null;
    const start = bytes.indexOf(COUNT_KEY);
    const counts = start < 0 ? '' : bytes.toString('latin1', start, bytes.lastIndexOf(COUNT_KEY) + KEY_AND_COUNT_BYTES);
    if (repeats(bytes, counts, last)) return null;
    const record = parseObject(decode(bytes));
    const message = record && (responseOf(record) as Record<string, unknown> | undefined);
    const usage = message?.['usage'];
    if (!message || !isObject(usage)) return record ?? null;
    last = undefined;
    // Without the size of the request, it takes every record and its calls to tell two responses with one id apart.
    if (!usage['input_tokens'] && !usage['cache_read_input_tokens']) return record;
    message['content'] = [];
    const isUnfinished = isOpeningCount(message['stop_reason'], Number(usage['output_tokens']));
    const isRepeatable = typeof message['id'] === 'string' && Boolean(message['stop_reason'] ?? record['requestId']);
    if (isRepeatable) last = {quotedId: `${message['id'] as string}"`, counts, isUnfinished};
    return record;
  };
  return Object.assign(skim, {keys: [COUNT_KEY, LAUNCH_KEY, RELOCATION_KEY]});
}
