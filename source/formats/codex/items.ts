import {type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {field, objectAt, objectsIn} from '../input-fields.js';
import {type SentPart} from '../sent.js';
import {CALL_TYPES, callBodies} from './calls.js';
import {contentText} from './content.js';
import {newMemory, type Memory} from './memory.js';
import {agentMessageBodies, bookkeeping, isInjected, messageBodies, notice} from './messages.js';
import {outputBodies} from './results.js';

export type ItemContext = {readonly id: string; readonly at?: number; readonly isSubagent: boolean};

const QUIET_ITEMS = new Set(
  'ghost_snapshot compaction compaction_summary compaction_trigger context_compaction configuration_update'.split(' '),
);

function toolParts(item: JsonObject): SentPart[] {
  return objectsIn(item, 'tools').flatMap((group) => {
    const server = /^mcp__(.+?)_*$/.exec(field(group, 'name'))?.[1];
    return (group['type'] === 'namespace' ? objectsIn(group, 'tools') : [group]).map((tool): SentPart => ({
      kind: server ? 'mcp' : 'tools',
      name: server ?? 'built-in tools',
      item: field(tool, 'name', 'type'),
      text: JSON.stringify(tool),
    }));
  });
}

/** What a response item means; undefined for a type that is not known. */
export function itemBodies(item: JsonObject, memory: Memory, {id, at, isSubagent}: ItemContext): Body[] | undefined {
  const type = field(item, 'type');
  if (type === 'message') return messageBodies(item, memory, isSubagent);
  if (type === 'agent_message') return agentMessageBodies(item, memory);
  if (type === 'additional_tools') return [bookkeeping(type), {kind: 'sent', slot: 'tools', parts: toolParts(item)}];
  if (type.endsWith('_output')) return outputBodies(item, memory, at);
  if (QUIET_ITEMS.has(type)) return [bookkeeping(type)];
  if (type !== 'reasoning' && !CALL_TYPES.includes(type)) return undefined;

  memory.stage = 'working';
  if (type === 'web_search_call' && objectAt(item, 'action')['type'] === 'search') {
    memory.webSearches = (memory.webSearches ?? 0) + 1;
  }
  if (type !== 'reasoning') return callBodies(item, memory, id, at);
  const text = contentText(item['content']) || contentText(item['summary']);
  return [text ? {kind: 'thinking', text, model: memory.model} : bookkeeping('encrypted reasoning')];
}

/** An item of the history that a fork copied. Who spoke and what was called is shown, and nothing is counted. */
export function replayedBodies(item: JsonObject, context: ItemContext): Body[] {
  if (item['type'] === 'message') {
    const text = contentText(item['content']);
    const label = item['role'] === 'assistant' ? 'codex' : item['role'] === 'user' && !isInjected(text) && 'you';
    return label ? [notice('replayed', text, {label})] : [];
  }
  const [made] = CALL_TYPES.includes(field(item, 'type')) ? callBodies(item, newMemory(), context.id, context.at) : [];
  return made?.kind === 'call' ? [notice('replayed', made.text, {label: made.name})] : [];
}
