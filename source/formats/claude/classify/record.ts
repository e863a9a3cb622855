import {toMillis} from '../../../base/files/fields.js';
import {asString, isObject, textOf, type JsonObject} from '../../../base/files/json.js';
import {type Body} from '../../entry.js';
import {classifyEpisode, classifyEvent, classifyHandlersNote, classifyInvocation} from '../../loggers/classify.js';
import {toRecord, type LogRecord} from '../records.js';
import {sentBy} from '../sent.js';
import {type Envelope, type ProgressRecord} from '../transcript-schemas.js';
import {classifyAssistant} from './assistant.js';
import {classifyAttachment} from './attachment.js';
import {progressTrace} from './hook-traces.js';
import {classifyOther} from './other.js';
import {asTranscriptRecord, classifyStreamOnly, isStreamRecord} from './stream.js';
import {classifySystem} from './system.js';
import {bookkeeping} from './user-text.js';
import {classifyUser} from './user.js';

export type Classified = {readonly bodies: Body[]; readonly envelope?: Envelope};

const QUIET_PROGRESS = new Set([
  'hook_progress',
  'bash_progress',
  'mcp_progress',
  'waiting_for_task',
  'query_update',
  'search_results_received',
]);

/** Marks a subagent's message that was copied into its parent's log. Older releases name only the call that started it. */
function embedded(bodies: Body[], agentId?: string | null, callId?: string | null): Body[] {
  const agent = agentId || callId || 'unknown';
  bodies.push({kind: 'agent', callId: callId ?? undefined});
  return bodies.map((body) => Object.assign(body, {agent, placement: 'embedded'} as const));
}

function embeddedMessage({data: {message, agentId}, parentToolUseID}: ProgressRecord): Body[] {
  const isMessage = isObject(message) && message['type'] !== 'progress';
  return embedded(isMessage ? classify(message).bodies : [], agentId, parentToolUseID);
}

function classifyProgress(record: ProgressRecord): Body[] | undefined {
  const {type} = record.data;
  if (type === 'agent_progress') return embeddedMessage(record);
  const trace = type === 'hook_progress' ? progressTrace(record) : undefined;
  return trace ? [trace] : QUIET_PROGRESS.has(type) ? [bookkeeping(type)] : undefined;
}

const ENVELOPE_KEYS = new Set(
  'type uuid parentUuid timestamp sessionId isSidechain agentId cwd gitBranch version userType entrypoint slug session_id written_at'.split(
    ' ',
  ),
);

function unknown(value: JsonObject, ...labels: Array<string | null | undefined>): Body[] {
  const fields = Object.entries(value).flatMap(([key, field]) => (ENVELOPE_KEYS.has(key) ? [] : [field]));
  return [
    {
      kind: 'unknown',
      label: labels.filter(Boolean).join(': '),
      text: textOf(fields),
      hasMessage: isObject(value['message']),
    },
  ];
}

function bodiesOf(parsed: LogRecord, value: JsonObject): Body[] {
  switch (parsed.shape) {
    case 'user':
      return classifyUser(parsed.record);
    case 'assistant':
      return classifyAssistant(parsed.record);
    case 'system':
      return classifySystem(parsed.record) ?? unknown(value, 'system', parsed.record.subtype);
    case 'attachment':
      return classifyAttachment(parsed.record) ?? unknown(value, 'attachment', parsed.record.attachment.type);
    case 'progress':
      return classifyProgress(parsed.record) ?? unknown(value, 'progress', parsed.record.data.type);
    case 'other':
      return classifyOther(parsed.record, value) ?? unknown(value, parsed.record.type);
    case 'event':
      return classifyEvent(parsed.record);
    case 'invocation':
      return classifyInvocation(parsed.record);
    case 'handlers':
      return classifyHandlersNote(parsed.record);
    case 'episode':
      return classifyEpisode(parsed.record);
    case 'foreign':
      return unknown(value, 'record');
  }
}

function envelopeOf(parsed: LogRecord): Envelope | undefined {
  const {shape} = parsed;
  const isOutside =
    shape === 'event' || shape === 'invocation' || shape === 'episode' || shape === 'handlers' || shape === 'foreign';
  return isOutside ? undefined : parsed.record;
}

function streamBodies(parsed: LogRecord, value: JsonObject): Body[] {
  const own = classifyStreamOnly(value) ?? bodiesOf(parsed, value);
  const callId = 'message' in value ? asString(value['parent_tool_use_id']) : undefined;
  const bodies = callId ? embedded(own, asString(value['agent_id']), callId) : own;
  for (const body of bodies) body.isStreamed = true;
  return bodies;
}

/** What one parsed line means. Depends on no other line, so that reading can start anywhere. */
export function classify(value: JsonObject): Classified {
  const isStreamed = isStreamRecord(value);
  const parsed = toRecord(isStreamed ? asTranscriptRecord(value) : value);
  const envelope = envelopeOf(parsed);
  const bodies = isStreamed && envelope ? streamBodies(parsed, value) : bodiesOf(parsed, value);
  if (bodies.length === 0 && parsed.shape !== 'other') bodies.push(bookkeeping('empty record'));
  if (!envelope) return {bodies};
  bodies.push(...sentBy(value));
  const at = toMillis(envelope.timestamp);
  for (const body of bodies) {
    body.at ??= at;
    body.uuid ??= envelope.uuid || undefined;
    body.parentUuid ??= envelope.parentUuid === null ? '' : envelope.parentUuid;
  }
  return {bodies, envelope};
}
