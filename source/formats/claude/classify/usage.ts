import {type JsonObject} from '../../../base/files/json.js';
import {type Charge} from '../../charge.js';
import {type Body} from '../../entry.js';
import {type AssistantRecord} from '../transcript-schemas.js';
import {totalSchema, type TokenCounts} from '../usage-schema.js';

/** The count that opens a stream is a few tokens. Some releases write a final count with no stop reason too. */
export const isOpeningCount = (stopReason: unknown, output: number): boolean => stopReason === null && output < 50;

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
  costUsd: extras?.costUsd,
});

export function usageOf(record: AssistantRecord): Body<'usage'> | undefined {
  const {usage, content, id, stop_reason: stopReason} = record.message;
  if (!usage) return undefined;
  const model = record.message.model ?? 'unknown';
  const charge = chargeOf(usage, model, {
    webSearches: usage.server_tool_use?.web_search_requests || undefined,
    isFast: usage.speed === 'fast' || undefined,
    isUsOnly: usage.inference_geo === 'us' || undefined,
    costUsd: record.costUSD || undefined,
  });
  const charges = [charge];
  // An advisor has its own model, and is left out of the response's totals.
  for (const iteration of usage.iterations ?? []) {
    if (iteration.type === 'advisor_message') charges.push(chargeOf(iteration, iteration.model ?? model));
  }
  return {
    kind: 'usage',
    messageId: id ?? record.uuid ?? '',
    charges,
    providerRequestId: record.requestId ?? undefined,
    isUnfinished: isOpeningCount(stopReason, charge.output) || undefined,
    isFinal: typeof stopReason === 'string',
    hasCall: Array.isArray(content) && content.some(({type}) => type === 'tool_use'),
    copiedFrom: record.forkedFrom?.sessionId ?? record.requestSessionId ?? undefined,
    isBranched: record.forkedFrom ? true : undefined,
    madeIn: record.sessionId ?? undefined,
  };
}

/** The running total in a `cost-state` record or a stream's `result`. */
export function totalOf(record: JsonObject): Array<Body<'total'>> {
  const {modelUsage, usage, startTime, hasUnknownModelCost, ...total} = totalSchema.parse(record);
  const charges = Object.entries(modelUsage ?? {}).map(([model, counts]): Charge => {
    // For a model that it does not know, the client applies its default model's prices.
    const isGuess = counts.costBasis ? counts.costBasis === 'unknown' : hasUnknownModelCost;
    return {
      model,
      input: counts.inputTokens ?? 0,
      output: counts.outputTokens ?? 0,
      cacheRead: counts.cacheReadInputTokens ?? 0,
      cacheWrite: counts.cacheCreationInputTokens ?? 0,
      cacheWriteHour: counts.cacheCreationEphemeral1hInputTokens ?? undefined,
      webSearches: counts.webSearchRequests ?? undefined,
      costUsd: isGuess ? undefined : (counts.costUSD ?? undefined),
    };
  });
  const costUsd = total.totalCostUSD ?? total.total_cost_usd ?? undefined;
  if (charges.length === 0 && (usage || costUsd)) charges.push(chargeOf(usage ?? {}, 'unknown', {costUsd}));
  return charges.length > 0
    ? [{kind: 'total', charges, since: startTime ?? undefined, runningMs: total.totalDuration ?? undefined}]
    : [];
}
