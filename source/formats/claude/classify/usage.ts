import {type Charge} from '../../charge.js';
import {type Body} from '../../entry.js';
import {type AssistantRecord} from '../transcript-schemas.js';
import {type TokenCounts} from '../usage-schema.js';

const chargeOf = (counts: TokenCounts, model: string, extras?: Partial<Charge>): Charge => ({
  model,
  input: counts.input_tokens ?? 0,
  output: counts.output_tokens ?? 0,
  cacheRead: counts.cache_read_input_tokens ?? 0,
  cacheWrite: counts.cache_creation_input_tokens ?? 0,
  cacheWriteHour: counts.cache_creation?.ephemeral_1h_input_tokens || undefined,
  webSearches: extras?.webSearches,
  isFast: extras?.isFast,
  isUsOnly: extras?.isUsOnly,
});

export function usageOf({message, uuid}: AssistantRecord): Body<'usage'> | undefined {
  const {usage} = message;
  if (!usage) return undefined;
  const model = message.model ?? 'unknown';
  const charges = [
    chargeOf(usage, model, {
      webSearches: usage.server_tool_use?.web_search_requests || undefined,
      isFast: usage.speed === 'fast' || undefined,
      isUsOnly: usage.inference_geo === 'us' || undefined,
    }),
  ];
  // An advisor has its own model, and is left out of the response's totals.
  for (const iteration of usage.iterations ?? []) {
    if (iteration.type === 'advisor_message') charges.push(chargeOf(iteration, iteration.model ?? model));
  }
  return {kind: 'usage', messageId: message.id ?? uuid ?? '', charges};
}
