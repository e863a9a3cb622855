import {isObject, parseObject, textOf, type JsonObject} from '../../base/files/json.js';
import {type Action} from '../action.js';
import {type Body} from '../entry.js';
import {field, optional} from '../input-fields.js';
import {actionOf} from './actions.js';
import {keyOf, type Memory} from './memory.js';
import {type Outcome} from './output.js';
import {commandCount, commandsIn} from './script.js';

/** The tools that the provider runs, by the type of their item. Their items have no output. */
const HOSTED_TOOLS = new Set(['web_search_call', 'image_generation_call']);

const NAME_WORDS = 10;

export const CALL_TYPES = [
  'function_call',
  'custom_tool_call',
  'local_shell_call',
  'tool_search_call',
  ...HOSTED_TOOLS,
];

export const result = (callId: string, outcome: Outcome): Body<'result'> => ({kind: 'result', callId, ...outcome});

export const call = (callId: string, name: string, input: JsonObject, more?: Partial<Body<'call'>>): Body<'call'> => ({
  kind: 'call',
  callId,
  name,
  input,
  text: textOf(input),
  action: actionOf(name, input),
  ...more,
});

function nameOf(item: JsonObject): string {
  const name = optional(item, 'name') ?? field(item, 'type').replace(/_call$/, '');
  const namespace = field(item, 'namespace');
  return namespace.startsWith('mcp__') ? `${namespace.replace(/__$/, '')}__${name.replace(/^_+/, '')}` : name;
}

function inputOf(item: JsonObject): JsonObject {
  const given = item['arguments'] ?? item['action'];
  if (isObject(given)) return given;
  if (typeof given === 'string') return parseObject(given) ?? {arguments: given};
  const input = optional(item, 'input', 'revised_prompt');
  return input === undefined ? {} : {input};
}

/** Older tools address a subagent by its id, which tells a reader nothing. */
function withAgentNamed(action: Action | undefined, target: string, {agents}: Memory): Action | undefined {
  const task = agents[keyOf(target)];
  if (task && action?.kind === 'message') return {...action, to: task};
  return task && action?.kind === 'other' ? {...action, subject: action.subject?.replace(target, () => task)} : action;
}

/** `fallbackId` serves the calls that have no id. */
export function callBodies(item: JsonObject, memory: Memory, fallbackId: string, at: number | undefined): Body[] {
  const callId = optional(item, 'call_id', 'id') ?? fallbackId;
  const body = call(callId, nameOf(item), inputOf(item), {model: memory.model});
  body.action = withAgentNamed(body.action, field(body.input, 'target', 'id'), memory);
  const {name, action} = body;
  memory.lastCall = {callId, name};
  if (HOSTED_TOOLS.has(field(item, 'type')))
    return [body, result(callId, {text: '', isError: item['status'] === 'failed'})];

  const task = action?.kind === 'agent' ? `“${action.prompt.split(/\s+/, NAME_WORDS).join(' ')}…”` : undefined;
  memory.calls[keyOf(callId)] = {name, task, taskId: action?.kind === 'task' ? action.taskId : undefined};
  if (action?.kind === 'script') {
    memory.scripts.push({callId, at, commands: commandsIn(action.code), unlogged: commandCount(action.code)});
    memory.lastScriptId = callId;
  } else if (action?.kind === 'task' && action.taskId.startsWith('script')) {
    memory.lastScriptId = memory.tasks[keyOf(action.taskId)] ?? memory.lastScriptId;
  }
  return [body];
}
