import {parseObject, textOf, type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {field, objectAt, optional} from '../input-fields.js';
import {commandEnded, imageViewed, mcpCallEnded, patchEnded, searchEnded, subagentActed} from './call-events.js';
import {blockTexts, contentText} from './content.js';
import {blockedPrompt} from './hook-effects.js';
import {type Memory} from './memory.js';
import {bookkeeping, notice, promptBodies} from './messages.js';

type Reader = (event: JsonObject, memory: Memory, at: number | undefined) => Body[];

/** A name in `session_index.jsonl` is newer than any in the rollout. */
export const TITLE_RANKS = {index: 0, event: 1};

function userMessage(event: JsonObject, memory: Memory): Body[] {
  if ((event['kind'] ?? 'plain') !== 'plain') return [];
  const images = [...blockTexts(event['images']), ...blockTexts(event['local_images'])].map(() => '[image]');
  return promptBodies([optional(event, 'message') ?? contentText(event['content']), ...images].join('\n'), memory);
}

/** A request that the provider refused is logged as the body of its answer. */
const errorText = (message: string): string =>
  optional(objectAt(parseObject(message) ?? {}, 'error'), 'message') ?? message;

function turnEnded(event: JsonObject, memory: Memory): Body[] {
  const error = optional(objectAt(event, 'error'), 'message');
  const isEmpty = memory.stage === 'ready' && !event['last_agent_message'];
  memory.stage = memory.turn = undefined;
  return [error ? notice('error', errorText(error)) : isEmpty ? blockedPrompt() : bookkeeping('task_complete')];
}

function turnAborted({reason}: JsonObject, memory: Memory): Body[] {
  memory.turn = undefined;
  return [notice('interrupt', reason === 'interrupted' ? 'Interrupted' : `Turn ended: ${textOf(reason)}`)];
}

function rolledBack(event: JsonObject, memory: Memory): Body[] {
  memory.isRewind = true;
  return [notice('system', `Rolled back turns: ${field(event, 'num_turns')}`)];
}

function failed(event: JsonObject, memory: Memory): Body[] {
  memory.stage = 'working';
  return [
    notice('error', errorText(field(event, 'message')), {isRetried: event['type'] === 'stream_error' || undefined}),
  ];
}

function reviewEnded(event: JsonObject, memory: Memory): Body[] {
  memory.stage = 'reviewed';
  return [bookkeeping(field(event, 'type'))];
}

const reviewStarted: Reader = (event) => [
  notice('system', `Review of ${field(event, 'user_facing_hint') || 'the changes'}`),
];
const repeated: Reader = () => [];
const quiet: Reader = (event) => [bookkeeping(field(event, 'type'))];

/** Each reader with its event in the legacy dialect, then its item in the paginated one. */
const READERS: ReadonlyArray<readonly [Reader, ...string[]]> = [
  [userMessage, 'user_message', 'UserMessage'],
  [commandEnded, 'exec_command_end', 'CommandExecution'],
  [patchEnded, 'patch_apply_end', 'FileChange'],
  [mcpCallEnded, 'mcp_tool_call_end', 'McpToolCall'],
  [searchEnded, 'web_search_end', 'WebSearch'],
  [imageViewed, 'view_image_tool_call', 'ImageView'],
  [subagentActed, 'sub_agent_activity', 'SubAgentActivity'],
  [reviewStarted, 'entered_review_mode', 'EnteredReviewMode'],
  [reviewEnded, 'exited_review_mode', 'ExitedReviewMode'],
  [turnEnded, 'task_complete', 'turn_complete'],
  [failed, 'error', 'stream_error'],
  [(event) => [notice('system', field(event, 'message'))], 'warning'],
  [turnAborted, 'turn_aborted'],
  [rolledBack, 'thread_rolled_back'],
  [(event) => [{kind: 'title', text: field(event, 'thread_name'), rank: TITLE_RANKS.event}], 'thread_name_updated'],
  [(event) => [notice('goal', field(objectAt(event, 'goal'), 'objective'))], 'thread_goal_updated'],
  [quiet, 'task_started', 'turn_started', 'thread_settings_applied'],
  [quiet, 'undo_completed', 'guardian_assessment', 'item_started', 'Sleep'],
  // It repeats the tokens of an approval's reviewer, which has a rollout of its own.
  [quiet, 'raw_response_completed'],
  // A response item says the same as each of these.
  [repeated, 'agent_message', 'AgentMessage', 'agent_reasoning', 'agent_reasoning_raw_content', 'Reasoning', 'Plan'],
  [repeated, 'context_compacted', 'ContextCompaction', 'HookPrompt', 'CollabAgentToolCall', 'DynamicToolCall'],
  [repeated, 'image_generation_end', 'ImageGeneration'],
  [repeated, 'dynamic_tool_call_request', 'dynamic_tool_call_response'],
];

const readers = new Map(READERS.flatMap(([reader, ...types]) => types.map((type) => [type, reader] as const)));

/** What an `event_msg` means; undefined for a type that is not known. */
export function eventBodies(payload: JsonObject, memory: Memory, at: number | undefined): Body[] | undefined {
  const isItem = payload['type'] === 'item_completed';
  const event = isItem ? {started_at_ms: payload['started_at_ms'], ...objectAt(payload, 'item')} : payload;
  const type = field(event, 'type');
  return (readers.get(type) ?? (type.startsWith('collab_') ? repeated : undefined))?.(event, memory, at);
}
