import {isObject, type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {numberAt, objectAt, optional} from '../input-fields.js';
import {type Memory} from './memory.js';

function usageBody(id: string, counts: JsonObject, model: string | undefined, memory: Memory): Body<'usage'> {
  const count = (key: string): number => numberAt(counts, key) ?? 0;
  const [cacheRead, cacheWrite] = [count('cached_input_tokens'), count('cache_write_input_tokens')];
  const {webSearches, isFast} = memory;
  memory.webSearches = undefined;
  memory.promptTokens = count('input_tokens');
  // Codex's input includes what was read from the cache and written to it.
  const input = Math.max(0, count('input_tokens') - cacheRead - cacheWrite);
  const output = count('output_tokens');
  const charge = {model: model ?? 'unknown', input, output, cacheRead, cacheWrite, webSearches, isFast};
  return {kind: 'usage', messageId: `${memory.thread} ${id}`, charges: [charge]};
}

export function usageRecordBodies(record: JsonObject, memory: Memory, at: number | undefined): Body[] {
  memory.hasUsageRecords = true;
  const id = optional(record, 'response_id') ?? String(at);
  return [usageBody(id, objectAt(record, 'usage'), optional(record, 'model') ?? memory.model, memory)];
}

/** A count is repeated, or is an estimate, unless the running total moved. Totals can fall, and forks inherit them. */
export function tokenCountBodies({info}: JsonObject, memory: Memory, at: number | undefined): Body[] {
  if (!isObject(info)) return [];
  const totals = objectAt(info, 'total_token_usage');
  const total = `${numberAt(totals, 'input_tokens')} ${numberAt(totals, 'cached_input_tokens')} ${numberAt(totals, 'output_tokens')} ${numberAt(totals, 'total_tokens')}`;
  const hasMoved = total !== memory.total;
  memory.total = total;
  if (!hasMoved || memory.hasUsageRecords || memory.replay) return [];
  return [usageBody(`${at} ${total}`, objectAt(info, 'last_token_usage'), memory.model, memory)];
}

/** Notes the model and the tier that later requests use. */
export function noteSettings(settings: JsonObject, memory: Memory): void {
  memory.model = optional(settings, 'model') ?? memory.model;
  if ('service_tier' in settings || 'model_provider_id' in settings) {
    memory.isFast = ['priority', 'fast'].includes(optional(settings, 'service_tier') ?? '') || undefined;
  }
}
