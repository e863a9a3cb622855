import * as z from 'zod/mini';
import {conforms, ruleOf, type Rule} from '../../base/files/conformance.js';
import {type JsonObject} from '../../base/files/json.js';
import {HOOK_EVENTS} from '../hooks/hook-events.js';
import {episodeLineSchema, eventSchema, handlersNoteSchema, invocationSchema} from '../loggers/schemas.js';
import {isStreamRecord} from './classify/stream.js';
import {
  assistantSchema,
  attachmentSchema,
  otherSchema,
  progressSchema,
  systemSchema,
  userSchema,
} from './transcript-schemas.js';

const schemas = {
  user: userSchema,
  assistant: assistantSchema,
  system: systemSchema,
  attachment: attachmentSchema,
  progress: progressSchema,
  other: otherSchema,
  event: eventSchema,
  invocation: invocationSchema,
  handlers: handlersNoteSchema,
  episode: episodeLineSchema,
};

type Shape = keyof typeof schemas;

export type LogRecord =
  | {[Name in Shape]: {readonly shape: Name; readonly record: z.infer<(typeof schemas)[Name]>}}[Shape]
  | {readonly shape: 'foreign'};

const conversationTypes = new Set<unknown>(['user', 'assistant', 'system', 'attachment', 'progress']);

function shapeOf(value: JsonObject): Shape | undefined {
  const {type} = value;
  if (conversationTypes.has(type)) return type as Shape;
  if (typeof value['hook'] === 'string' && typeof value['event'] === 'string' && !('payload' in value)) {
    if (!('session_id' in value)) return 'invocation';
  }
  if (Array.isArray(value['handlers']) && value['session_id']) return 'handlers';
  const payload = value['payload'] as JsonObject | null | undefined;
  if (typeof (value['hook_event_name'] ?? payload?.['hook_event_name']) === 'string') return 'event';
  const {event} = value;
  if (typeof event === 'string' && (HOOK_EVENTS.has(event) || (value['session_id'] ?? payload?.['session_id'])))
    return 'event';
  if (value['observer_error'] === true || ('task_id' in value && 'timestamps' in value)) return 'episode';
  return typeof type === 'string' ? 'other' : undefined;
}

const rules: Partial<Record<Shape, Rule>> = {};

/** Recognises a line by its content. A known type with an unknown shape is kept as `other`. */
export function toRecord(value: JsonObject, shape = shapeOf(value)): LogRecord {
  if (!shape) return {shape: 'foreign'};
  if (conforms((rules[shape] ??= ruleOf(schemas[shape])), value)) return {shape, record: value} as LogRecord;
  const parsed = z.safeParse(schemas[shape], value);
  if (parsed.success) return {shape, record: parsed.data} as LogRecord;
  return shape === 'other' ? {shape: 'foreign'} : toRecord(value, 'other');
}

/** Whether a line shows its file to be a Claude Code, hook or episode log rather than another program's. */
export function isLogEvidence(value: JsonObject): boolean {
  if (isStreamRecord(value) && (value['uuid'] || value['subtype'] === 'init')) return true;
  const parsed = toRecord(value);
  if (parsed.shape === 'other') return Boolean(parsed.record.sessionId ?? parsed.record.leafUuid);
  return parsed.shape === 'system' ? Boolean(parsed.record.uuid) : parsed.shape !== 'foreign';
}
