import {isObject, type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {objectAt, optional} from '../input-fields.js';
import {recordId, shortTime, type Memory} from './memory.js';

const TOTALS = ['input_tokens', 'cached_input_tokens', 'output_tokens', 'total_tokens'];

const countOf = (value: unknown): number => (typeof value === 'number' ? value : 0);

function usageBody(id: string, counts: JsonObject, model: string | undefined, memory: Memory): Body<'usage'> {
  const [cacheRead, cacheWrite] = [countOf(counts['cached_input_tokens']), countOf(counts['cache_write_input_tokens'])];
  const {webSearches, isFast} = memory;
  memory.webSearches = undefined;
  memory.promptTokens = countOf(counts['input_tokens']);
  // Codex's input includes what was read from the cache and written to it.
  const input = Math.max(0, memory.promptTokens - cacheRead - cacheWrite);
  const output = countOf(counts['output_tokens']);
  const charge = {model: model ?? 'unknown', input, output, cacheRead, cacheWrite, webSearches, isFast};
  return {kind: 'usage', messageId: recordId(memory, id), charges: [charge]};
}

export function usageRecordBodies(record: JsonObject, memory: Memory, at: number | undefined): Body[] {
  memory.hasUsageRecords = true;
  const id = optional(record, 'response_id') ?? String(at);
  return [usageBody(id, objectAt(record, 'usage'), optional(record, 'model') ?? memory.model, memory)];
}

/** A count is repeated, or is an estimate, unless the running total moved. Totals can fall, and forks inherit them. */
export function tokenCountBodies({info}: JsonObject, memory: Memory, at = 0): Body[] {
  if (!isObject(info)) return [];
  const totals = objectAt(info, 'total_token_usage');
  const before = memory.total;
  const total = (memory.total = TOTALS.map((key) => countOf(totals[key])));
  if (memory.hasUsageRecords || memory.replay || before?.every((count, index) => count === total[index])) return [];
  const id = `${shortTime(at)}:${total[0]}:${total[2]}`;
  return [usageBody(id, objectAt(info, 'last_token_usage'), memory.model, memory)];
}

/** Notes the model and the tier that later requests use. */
export function noteSettings(settings: JsonObject, memory: Memory): void {
  memory.model = optional(settings, 'model') ?? memory.model;
  if ('service_tier' in settings || 'model_provider_id' in settings) {
    memory.isFast = ['priority', 'fast'].includes(optional(settings, 'service_tier') ?? '') || undefined;
  }
}
