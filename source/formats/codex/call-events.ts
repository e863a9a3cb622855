// Events that report the end of a command, a patch, an MCP call or a search, in either dialect.
import {unescape} from 'node:querystring';
import {asString, isObject, textOf, type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {field, numberAt, objectAt, optional} from '../input-fields.js';
import {commandLine} from './actions.js';
import {call, result} from './calls.js';
import {contentText} from './content.js';
import {keyOf, type Memory} from './memory.js';
import {commandOutcome, launched, type Outcome} from './output.js';
import {changesInEvent, hunksInEvent} from './patch.js';
import {ownerOf} from './script-owner.js';

type Ended = {readonly made: (callId: string) => Body<'call'>; readonly outcome: Outcome; readonly command?: string};

const MCP_DECLINED = /^user (?:cancelled|rejected) MCP tool call/;

const idOf = (event: JsonObject): string => field(event, 'call_id', 'event_id', 'id');

function durationOf(event: JsonObject): number | undefined {
  const duration = objectAt(event, 'duration');
  const seconds = numberAt(duration, 'secs');
  return seconds === undefined ? undefined : Math.round(seconds * 1000 + (numberAt(duration, 'nanos') ?? 0) / 1e6);
}

/** The log may be another system's, so its URLs are not held to this one's rules for paths. */
const pathOf = (url: string): string =>
  url.startsWith('file:///') ? unescape(url.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '')) : url;

function statusFacts({status}: JsonObject): Partial<Outcome> {
  if (status === 'declined') return {isError: true, refusal: 'denied', isRejected: true};
  return status === 'failed' ? {isError: true} : {};
}

/** A call that a script made has no response item, so its event stands for the call and the result. */
function innerCall(event: JsonObject, {made, outcome, command}: Ended, memory: Memory, at: number | undefined): Body[] {
  const callId = idOf(event);
  const loggedStart = numberAt(event, 'started_at_ms');
  const startedAt = loggedStart ?? (at && at - (outcome.durationMs ?? 0));
  const outerCallId = ownerOf(memory, loggedStart, command);
  const script = command === undefined ? undefined : memory.scripts.find((open) => open.callId === outerCallId);
  if (script) Object.assign(script, {isLogged: true, unlogged: script.unlogged - 1});
  return [{...made(callId), outerCallId, at: startedAt}, result(callId, outcome)];
}

const isInner = (event: JsonObject): boolean => idOf(event).startsWith('exec-');

/** Gives a call its result from an event that knows more than the output that follows. */
function answer(event: JsonObject, outcome: Outcome, memory: Memory): Body[] {
  const open = memory.calls[keyOf(idOf(event))];
  if (open) open.isAnswered = true;
  return [result(idOf(event), outcome)];
}

export function commandEnded(event: JsonObject, memory: Memory, at: number | undefined): Body[] {
  const cmd = commandLine(event['command']);
  const output = optional(event, 'aggregated_output') ?? field(event, 'stdout') + field(event, 'stderr');
  const outcome = {...commandOutcome(output, numberAt(event, 'exit_code'), durationOf(event)), ...statusFacts(event)};
  if (isInner(event)) {
    return innerCall(event, {made: (id) => call(id, 'exec_command', {cmd}), outcome, command: cmd}, memory, at);
  }
  // The output of a command that ended in time tells all that the event does.
  const isLate = Object.values(memory.tasks).includes(idOf(event));
  return isLate ? [result(idOf(event), {...outcome, text: '', isOutcome: true})] : [];
}

export function patchEnded(event: JsonObject, memory: Memory, at: number | undefined): Body[] {
  const changes = objectAt(event, 'changes');
  const text = field(event, 'stdout') + field(event, 'stderr');
  const outcome = {text, isError: event['success'] === false, patch: hunksInEvent(changes), ...statusFacts(event)};
  const isDirect = (memory.calls[keyOf(idOf(event))]?.name ?? 'apply_patch') === 'apply_patch';
  if (!isInner(event)) return isDirect && text ? answer(event, outcome, memory) : [];
  const action = {kind: 'edit', changes: changesInEvent(changes), mainFields: ['changes']} as const;
  const made = (id: string): Body<'call'> =>
    call(id, 'apply_patch', {changes}, {action, text: `${Object.keys(changes).join('\n')}\n${textOf(changes)}`});
  return innerCall(event, {made, outcome}, memory, at);
}

export function mcpCallEnded(event: JsonObject, memory: Memory, at: number | undefined): Body[] {
  const invocation = isObject(event['invocation']) ? event['invocation'] : event;
  const wrapped = objectAt(event, 'result');
  const returned = isObject(wrapped['Ok']) ? wrapped['Ok'] : wrapped;
  const error = asString(wrapped['Err']) ?? optional(objectAt(event, 'error'), 'message');
  const outcome: Outcome = {
    text: error ?? (contentText(returned['content']) || textOf(returned['structuredContent'])),
    isError: error !== undefined || returned['isError'] === true,
    durationMs: durationOf(event),
    ...statusFacts(MCP_DECLINED.test(error ?? '') ? {status: 'declined'} : event),
  };
  if (!isInner(event)) return answer(event, outcome, memory);
  const name = `mcp__${field(invocation, 'server')}__${field(invocation, 'tool')}`;
  return innerCall(event, {made: (id) => call(id, name, objectAt(invocation, 'arguments')), outcome}, memory, at);
}

export function searchEnded(event: JsonObject, memory: Memory, at: number | undefined): Body[] {
  const made = (id: string): Body<'call'> =>
    call(id, 'web_search', {query: event['query'], ...objectAt(event, 'action')});
  return isInner(event) ? innerCall(event, {made, outcome: {text: '', isError: false}}, memory, at) : [];
}

export function imageViewed(event: JsonObject, memory: Memory, at: number | undefined): Body[] {
  const made = (id: string): Body<'call'> => call(id, 'view_image', {path: pathOf(field(event, 'path'))});
  return isInner(event) ? innerCall(event, {made, outcome: {text: '[image]', isError: false}}, memory, at) : [];
}

/** Since `spawn_agent` answers with a task's name, only this event ties the call to the new thread. */
export function subagentActed(event: JsonObject, memory: Memory, at: number | undefined): Body[] {
  if (event['kind'] !== 'started') return [];
  const outcome = launched(optional(event, 'agent_thread_id'), `Started ${field(event, 'agent_path')}`);
  const made = (id: string): Body<'call'> => call(id, 'spawn_agent', {task_name: field(event, 'agent_path')});
  return isInner(event) ? innerCall(event, {made, outcome}, memory, at) : answer(event, outcome, memory);
}
