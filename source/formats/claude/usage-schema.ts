import * as z from 'zod/mini';
import {lenient, number, text} from '../../base/files/fields.js';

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
