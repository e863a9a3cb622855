import {isObject, textOf} from '../../logs/json.js';
import {type AssistantRecord, type Block, type TokenCounts} from '../../logs/transcript-schemas.js';
import {type Body, type Charge} from '../entry.js';
import {contentText} from './content.js';
import {bookkeeping, notice} from './user-text.js';

const LOCAL_MODEL = '<synthetic>';

const chargeOf = (counts: TokenCounts, model: string, extras?: Partial<Charge>): Charge => ({
  model,
  input: counts.input_tokens ?? 0,
  output: counts.output_tokens ?? 0,
  cacheRead: counts.cache_read_input_tokens ?? 0,
  cacheWrite: counts.cache_creation_input_tokens ?? 0,
  cacheWriteHour: counts.cache_creation?.ephemeral_1h_input_tokens || undefined,
  webSearches: extras?.webSearches,
  isFast: extras?.isFast,
  isUsOnly: extras?.isUsOnly,
});

function usageOf({message, uuid}: AssistantRecord): Body<'usage'> | undefined {
  const {usage} = message;
  if (!usage) return undefined;
  const model = message.model ?? 'unknown';
  const charges = [
    chargeOf(usage, model, {
      webSearches: usage.server_tool_use?.web_search_requests || undefined,
      isFast: usage.speed === 'fast' || undefined,
      isUsOnly: usage.inference_geo === 'us' || undefined,
    }),
  ];
  // An advisor has its own model, and is left out of the response's totals.
  for (const iteration of usage.iterations ?? []) {
    if (iteration.type === 'advisor_message') charges.push(chargeOf(iteration, iteration.model ?? model));
  }
  return {kind: 'usage', messageId: message.id ?? uuid ?? '', charges};
}

function blockBody(block: Partial<Block>, {message, isApiErrorMessage, uuid}: AssistantRecord): Body {
  const model = message.model ?? undefined;
  switch (block.type) {
    case 'text': {
      const text = block.text ?? '';
      if (isApiErrorMessage) return notice('error', text);
      if (!text.trim()) return bookkeeping('empty reply');
      return model === LOCAL_MODEL ? notice('system', text) : {kind: 'reply', text, model};
    }
    case 'thinking':
    case 'redacted_thinking':
      return block.thinking?.trim() ? {kind: 'thinking', text: block.thinking, model} : bookkeeping('hidden thinking');
    case 'tool_use': {
      const input = isObject(block.input) ? block.input : {};
      const callId = block.id ?? uuid ?? '';
      return {kind: 'call', text: textOf(input), callId, name: block.name ?? 'unknown', input, model};
    }
    case 'fallback':
      return notice('system', 'Fell back to another model', block.type);
    case 'server_tool_use':
      return notice('system', `${block.name ?? 'server tool'} ${textOf(block.input)}`.trim(), block.type);
    default:
      return block.type?.endsWith('_tool_result')
        ? notice('output', contentText(block.content), block.type)
        : {kind: 'unknown', label: `block: ${block.type}`, text: contentText(block)};
  }
}

export function classifyAssistant(record: AssistantRecord): Body[] {
  const content = record.message.content ?? [];
  const blocks = typeof content === 'string' ? [{type: 'text', text: content}] : content;
  const bodies = blocks.map((block) => blockBody(block, record));
  const usage = usageOf(record);
  if (usage) bodies.push(usage);
  return bodies;
}
