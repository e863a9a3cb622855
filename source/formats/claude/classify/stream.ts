// What `claude -p --output-format stream-json` prints. Its messages are a transcript's, under other field names.
import {asString, isObject, textOf, type JsonObject} from '../../../base/files/json.js';
import {type Body} from '../../entry.js';
import {field, optional, stringsIn} from '../../input-fields.js';
import {streamHookBodies} from '../stream-hooks.js';
import {totalOf} from './usage.js';
import {bookkeeping, notice} from './user-text.js';

const COMPACT_SUMMARY = 'This session is being continued from a previous conversation';

/** Progress and protocol, by `type` or by a system record's `subtype`. */
const QUIET = new Set(
  `stream_event rate_limit_event tool_progress tool_use_summary auth_status prompt_suggestion keep_alive status
   task_progress task_updated background_tasks_changed vcs_state_changed
   permission_denied session_state_changed files_persisted thinking_tokens commands_changed control_request
   control_response control_request_progress plugin_install worker_shutting_down memory_recall elicitation_complete
   mirror_error conversation_reset`.split(/\s+/),
);

export const isStreamRecord = (value: JsonObject): boolean =>
  typeof value['session_id'] === 'string' && value['sessionId'] === undefined && typeof value['type'] === 'string';

/** The record as a transcript would hold it. */
export function asTranscriptRecord(value: JsonObject): JsonObject {
  const {message, compact_metadata: compaction, isSynthetic, type} = value;
  const content = isObject(message) ? message['content'] : undefined;
  return {
    ...value,
    sessionId: value['session_id'],
    timestamp: value['timestamp'] ?? value['written_at'] ?? value['_audit_timestamp'],
    version: value['claude_code_version'],
    // A stream does not say how it was started, but only a client without a screen prints one.
    entrypoint: 'sdk-cli',
    isMeta: isSynthetic,
    isCompactSummary: isSynthetic === true && asString(content)?.startsWith(COMPACT_SUMMARY),
    isApiErrorMessage: type === 'assistant' && Boolean(value['error']),
    toolUseResult: value['tool_use_result'],
    compactMetadata: isObject(compaction) ? {...compaction, preTokens: compaction['pre_tokens']} : undefined,
  };
}

const opening = (value: JsonObject): Body[] => [
  {kind: 'skills', names: stringsIn(value, 'skills')},
  bookkeeping('init'),
];

function closing(value: JsonObject): Body[] {
  const subtype = field(value, 'subtype');
  // After an API error the subtype is still `success`, and the error has a message of its own.
  if (!subtype.startsWith('error')) return [bookkeeping('result', subtype)];
  const cause = textOf(value['errors']) || subtype.replace(/^error_/, '').replaceAll('_', ' ');
  return [notice('error', `The run stopped: ${cause}`, subtype)];
}

function taskStart(value: JsonObject): Body[] {
  const [agent, description] = [optional(value, 'task_id'), optional(value, 'description')];
  if (value['task_type'] !== 'local_agent' || !agent) return [bookkeeping('task_started', description)];
  const [type, callId] = [optional(value, 'subagent_type'), optional(value, 'tool_use_id')];
  return [{kind: 'agent', agent, type, description, callId, parentId: optional(value, 'parent_task_id')}];
}

const taskEnd = (value: JsonObject): Body[] => [
  {
    ...notice('task', field(value, 'summary'), optional(value, 'task_id')),
    callId: optional(value, 'tool_use_id'),
    status: optional(value, 'status'),
  },
];

const retry = (value: JsonObject): Body[] => [
  {...notice('error', `API error: ${textOf(value['error'])} (retry ${field(value, 'attempt')})`), isRetried: true},
];

const readers = new Map<string, (value: JsonObject) => Body[]>([
  ['init', opening],
  ['result', (value) => [...closing(value), {kind: 'exit'}, ...totalOf(value)]],
  ['task_started', taskStart],
  ['task_notification', taskEnd],
  ['hook_started', streamHookBodies],
  ['hook_progress', streamHookBodies],
  ['hook_response', streamHookBodies],
  ['notification', (value) => [notice('system', field(value, 'text'), 'notification')]],
  [
    'session_writes_lost',
    (value) => [notice('system', `The client could not save its files: ${field(value, 'error_code')}`)],
  ],
  ['api_retry', retry],
  ['local_command_output', (value) => [notice('output', field(value, 'content'))]],
]);

/** The meaning of a record that only a stream has. */
export function classifyStreamOnly(value: JsonObject): Body[] | undefined {
  const name = field(value, value['type'] === 'system' ? 'subtype' : 'type');
  return readers.get(name)?.(value) ?? (QUIET.has(name) ? [bookkeeping(name)] : undefined);
}

/** `--output-format json` prints the closing record alone. In a whole stream, its text repeats the last reply. */
export function loneAnswer(value: JsonObject, closingBodies: readonly Body[]): Body[] {
  const text = value['type'] === 'result' && isStreamRecord(value) ? optional(value, 'result') : undefined;
  const {at, uuid} = closingBodies[0] ?? {};
  return text ? [{...notice('answer', text), at, uuid, isStreamed: true}] : [];
}
