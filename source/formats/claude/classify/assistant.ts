import {isObject, textOf} from '../../../base/files/json.js';
import {type Body} from '../../entry.js';
import {actionOf} from '../actions.js';
import {type AssistantRecord, type Block} from '../transcript-schemas.js';
import {contentText} from './content.js';
import {usageOf} from './usage.js';
import {bookkeeping, notice} from './user-text.js';

const LOCAL_MODEL = '<synthetic>';

function blockBody(block: Partial<Block>, {message, isApiErrorMessage, uuid, requestRef}: AssistantRecord): Body {
  const [model, requestId] = [message.model ?? undefined, requestRef ?? undefined];
  switch (block.type) {
    case 'text': {
      const text = block.text ?? '';
      if (isApiErrorMessage) return notice('error', text);
      if (!text.trim()) return bookkeeping('empty reply');
      return model === LOCAL_MODEL
        ? notice('system', text)
        : {kind: 'reply', text, model, requestId, isInterim: message.stop_reason === 'tool_use'};
    }
    case 'thinking':
    case 'redacted_thinking':
      return block.thinking?.trim()
        ? {kind: 'thinking', text: block.thinking, model, requestId}
        : bookkeeping('hidden thinking');
    case 'tool_use': {
      const input = isObject(block.input) ? block.input : {};
      const callId = block.id ?? uuid ?? '';
      const name = block.name ?? 'unknown';
      return {
        kind: 'call',
        text: textOf(input),
        callId,
        name,
        input,
        action: actionOf(name, input),
        model,
        requestId,
        responseId: message.id ?? undefined,
      };
    }
    case 'fallback':
      return notice('system', 'Fell back to another model', block.type);
    case 'server_tool_use':
      return notice('system', `${block.name ?? 'server tool'} ${textOf(block.input)}`.trim(), block.type);
    default:
      return block.type?.endsWith('_tool_result')
        ? notice('output', contentText(block.content), block.type)
        : {kind: 'unknown', label: `block: ${block.type}`, text: contentText(block), hasMessage: true};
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
