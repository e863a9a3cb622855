import {toMillis} from '../../base/files/fields.js';
import {asString, isObject, textOf, type JsonObject} from '../../base/files/json.js';
import {type Action} from '../action.js';
import {actionOf as claudeAction} from '../claude/actions.js';
import {resultFacts, spawnedBy} from '../claude/classify/result.js';
import {markedBodies} from '../claude/classify/user-text.js';
import {actionOf as codexAction} from '../codex/actions.js';
import {type Body} from '../entry.js';
import {type HookOutcome} from '../hooks/bodies.js';
import {type Handler} from '../hooks/handlers.js';
import {firingName, HOOK_EVENTS} from '../hooks/hook-events.js';
import {
  type EpisodeLine,
  type EventRecord,
  type HandlersNote,
  type HookPayload,
  type InvocationRecord,
} from './schemas.js';

function eventText(event: string, payload: HookPayload): string {
  if (event === 'PostToolUse') return textOf(payload.tool_response);
  const said = payload.prompt ?? payload.last_assistant_message ?? payload.compact_summary ?? payload.message;
  return said ?? textOf(payload.error ?? payload.tool_input);
}

/** Hooks of every client get a shell call under Claude Code's name for it. Other tools keep their own names. */
const actionOf = ({client}: EventRecord, tool: string, input: JsonObject): Action | undefined =>
  (client === 'codex' ? codexAction(tool, input) : undefined) ?? claudeAction(tool, input);

export function classifyEvent(record: EventRecord): Body[] {
  const payload = record.payload ?? record;
  const event = payload.hook_event_name ?? record.event ?? record.hook_event_name ?? 'unknown';
  const matched = HOOK_EVENTS.get(event);
  const origin = {
    at: toMillis(record.ts ?? record.timestamp),
    session: record.session_id || payload.session_id || undefined,
  };
  // Walked for its depth alone: input past the nesting limit must not reach code that serialises it.
  textOf(payload.tool_input);
  const agent = payload.agent_id || undefined;
  // Compaction and prompt suggestions end with a SubagentStop that has an empty type, and leave nothing else.
  const isInternal = event === 'SubagentStop' && payload.agent_type === '';
  const input = isObject(payload.tool_input) ? payload.tool_input : undefined;
  const text = eventText(event, payload);
  const body: Body<'event'> = {
    ...origin,
    kind: 'event',
    agent: isInternal ? undefined : agent,
    internalAgent: isInternal ? agent : undefined,
    event,
    text,
    value: matched ? asString(payload[matched]) : undefined,
    callId: payload.tool_use_id || undefined,
    input,
    action: payload.tool_name ? actionOf(record, payload.tool_name, input ?? {}) : undefined,
    durationMs: payload.duration_ms ?? undefined,
    spawned: spawnedBy(payload.tool_response),
    facts: event.startsWith('PostToolUse')
      ? resultFacts(text, event !== 'PostToolUse', {toolUseResult: payload.tool_response})
      : undefined,
    isNotice: (event === 'UserPromptSubmit' && markedBodies(text, undefined) !== undefined) || undefined,
    agentType: payload.agent_type ?? undefined,
  };
  return payload.cwd
    ? [{...origin, kind: 'context', cwd: payload.cwd, client: record.client === 'codex' ? 'codex' : undefined}, body]
    : [body];
}

export const classifyHandlersNote = ({ts, session_id, handlers}: HandlersNote): Body[] => [
  {kind: 'handlers', at: toMillis(ts), session: session_id || undefined, handlers: handlers as unknown[] as Handler[]},
];

const invocationOutcomes = new Map<unknown, HookOutcome>([
  ['block', 'blocked'],
  ['deny', 'blocked'],
  ['error', 'error'],
  ['timeout', 'timeout'],
]);

export function classifyInvocation(record: InvocationRecord): Body[] {
  return [
    {
      kind: 'trace',
      form: 'invocation',
      at: toMillis(record.ts),
      session: record.session || undefined,
      agent: record.agent_id || undefined,
      event: record.event,
      name: firingName(record.event, record.tool),
      firing: record.tool_call_id || undefined,
      command: record.hook,
      outcome: invocationOutcomes.get(record.outcome) ?? (record.error ? 'error' : 'ok'),
      durationMs: record.elapsed_ms ?? undefined,
      text: record.error ?? '',
    },
  ];
}

export function classifyEpisode(episode: EpisodeLine): Body[] {
  textOf(episode);
  const at = toMillis(episode.timestamps?.started_at);
  return [{kind: 'episode', episode, at, session: episode.task_id || undefined}];
}
