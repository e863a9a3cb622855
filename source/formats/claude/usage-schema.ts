import * as z from 'zod/mini';
import {flag, lenient, number, text} from '../../base/files/fields.js';

const tokenCounts = {
  input_tokens: number,
  output_tokens: number,
  cache_read_input_tokens: number,
  cache_creation_input_tokens: number,
  cache_creation: lenient(z.object({ephemeral_1h_input_tokens: number})),
};

export const usageSchema = z.object({
  ...tokenCounts,
  speed: text,
  inference_geo: text,
  server_tool_use: lenient(z.object({web_search_requests: number})),
  iterations: lenient(z.array(z.object({...tokenCounts, type: text, model: text}))),
});

export type TokenCounts = z.infer<z.ZodMiniObject<typeof tokenCounts>>;

/** The fields of an assistant record that tell whose response it is, and what it cost. */
export const responseFields = {
  requestId: text,
  requestSessionId: text,
  forkedFrom: lenient(z.object({sessionId: text})),
  costUSD: number,
};

const modelTotalSchema = z.object({
  inputTokens: number,
  outputTokens: number,
  cacheReadInputTokens: number,
  cacheCreationInputTokens: number,
  cacheCreationEphemeral1hInputTokens: number,
  webSearchRequests: number,
  costUSD: number,
  costBasis: text,
});

/** A `cost-state` record, or a stream's `result`. */
export const totalSchema = z.object({
  modelUsage: lenient(z.record(z.string(), modelTotalSchema)),
  usage: lenient(z.object(tokenCounts)),
  totalCostUSD: number,
  total_cost_usd: number,
  startTime: number,
  totalDuration: number,
  hasUnknownModelCost: flag,
});
