import {toMillis} from '../../../base/files/fields.js';
import {isObject, textOf, type JsonObject} from '../../../base/files/json.js';
import {type Body} from '../../entry.js';
import {classifyEpisode, classifyEvent, classifyInvocation} from '../../loggers/classify.js';
import {toRecord, type LogRecord} from '../records.js';
import {type Envelope, type ProgressRecord} from '../transcript-schemas.js';
import {classifyAssistant} from './assistant.js';
import {classifyAttachment} from './attachment.js';
import {progressTrace} from './hook-traces.js';
import {classifyOther} from './other.js';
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

function embeddedMessage({data, parentToolUseID}: ProgressRecord): Body[] {
  const agent = data.agentId || parentToolUseID || 'unknown';
  const isMessage = isObject(data.message) && data.message['type'] !== 'progress';
  const bodies = isMessage ? classify(data.message as JsonObject).bodies : [];
  bodies.push({kind: 'agent', callId: parentToolUseID ?? undefined});
  return bodies.map((body) => Object.assign(body, {agent, placement: 'embedded'} as const));
}

function classifyProgress(record: ProgressRecord): Body[] | undefined {
  const {type} = record.data;
  if (type === 'agent_progress') return embeddedMessage(record);
  const trace = type === 'hook_progress' ? progressTrace(record) : undefined;
  return trace ? [trace] : QUIET_PROGRESS.has(type) ? [bookkeeping(type)] : undefined;
}

const ENVELOPE_KEYS = new Set(
  'type uuid parentUuid timestamp sessionId isSidechain agentId cwd gitBranch version userType entrypoint slug'.split(
    ' ',
  ),
);

function unknown(value: JsonObject, ...labels: Array<string | null | undefined>): Body[] {
  const fields = Object.entries(value).flatMap(([key, field]) => (ENVELOPE_KEYS.has(key) ? [] : [field]));
  return [{kind: 'unknown', label: labels.filter(Boolean).join(': '), text: textOf(fields)}];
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
      return classifyOther(parsed.record) ?? unknown(value, parsed.record.type);
    case 'event':
      return classifyEvent(parsed.record);
    case 'invocation':
      return classifyInvocation(parsed.record);
    case 'episode':
      return classifyEpisode(parsed.record);
    case 'foreign':
      return unknown(value, 'record');
  }
}

function envelopeOf(parsed: LogRecord): Envelope | undefined {
  const {shape} = parsed;
  const isOutside = shape === 'event' || shape === 'invocation' || shape === 'episode' || shape === 'foreign';
  return isOutside ? undefined : parsed.record;
}

/** What one parsed line means. Depends on no other line, so that reading can start anywhere. */
export function classify(value: JsonObject): Classified {
  const parsed = toRecord(value);
  const bodies = bodiesOf(parsed, value);
  if (bodies.length === 0) bodies.push(bookkeeping('empty record'));
  const envelope = envelopeOf(parsed);
  if (!envelope) return {bodies};
  const at = toMillis(envelope.timestamp);
  for (const body of bodies) {
    body.at ??= at;
    body.uuid ??= envelope.uuid || undefined;
    body.parentUuid ??= envelope.parentUuid ?? undefined;
  }
  return {bodies, envelope};
}
