import * as z from 'zod/mini';
import {anything, flag, lenient, number, text, time} from '../../base/files/fields.js';

/** What a hook receives on stdin. */
const payloadFields = {
  session_id: text,
  hook_event_name: text,
  cwd: text,
  agent_id: text,
  agent_type: text,
  tool_name: text,
  tool_use_id: text,
  tool_input: anything,
  tool_response: anything,
  duration_ms: number,
  error: anything,
  is_interrupt: flag,
  prompt: text,
  source: text,
  reason: text,
  trigger: text,
  message: text,
  notification_type: text,
  command_name: text,
  load_reason: text,
  mcp_server_name: text,
  file_path: text,
  to_model: text,
  last_assistant_message: text,
  compact_summary: text,
};

/** Loggers either nest the payload or write it flat. */
export const eventSchema = z.object({
  ...payloadFields,
  ts: time,
  timestamp: time,
  event: text,
  client: text,
  payload: lenient(z.object(payloadFields)),
});

export const invocationSchema = z.object({
  ts: time,
  hook: z.string(),
  event: z.string(),
  tool: text,
  elapsed_ms: number,
  outcome: text,
  session: text,
  error: text,
  tool_call_id: text,
  agent_id: text,
});

const notedHandlerSchema = z.looseObject({
  scope: z.string(),
  file: z.string(),
  event: z.string(),
  pattern: z.string(),
  type: z.string(),
  command: z.string(),
  program: z.string(),
  args: z.optional(z.array(z.string())),
  pluginRoot: z.optional(z.string()),
  owner: z.optional(z.string()),
  condition: z.optional(z.string()),
  statusMessage: z.optional(z.string()),
});

/** A line of a run folder's `handlers.jsonl`. */
export const handlersNoteSchema = z.object({ts: time, session_id: text, handlers: z.array(notedHandlerSchema)});

/** Only what places an episode; every other field is kept as written. */
export const episodeLineSchema = z.looseObject({
  task_id: text,
  observer_error: flag,
  timestamps: lenient(z.looseObject({started_at: time, ended_at: time})),
});

export type HookPayload = z.infer<z.ZodMiniObject<typeof payloadFields>>;
export type EventRecord = z.infer<typeof eventSchema>;
export type HandlersNote = z.infer<typeof handlersNoteSchema>;
export type InvocationRecord = z.infer<typeof invocationSchema>;
export type EpisodeLine = z.infer<typeof episodeLineSchema>;
