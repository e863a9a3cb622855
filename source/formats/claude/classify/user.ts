import {type Body} from '../../entry.js';
import {type Block, type UserRecord} from '../transcript-schemas.js';
import {contentText} from './content.js';
import {blockedCallTrace} from './hook-traces.js';
import {toolResult} from './result.js';
import {spokenBodies} from './speaker.js';
import {bookkeeping, notice, splitInjected} from './user-text.js';

/** How a prompt opens when the user has approved a plan and cleared the context. */
const PLAN_PROMPT = /^Implement the following plan:\s*/;

function typedText(text: string, record: UserRecord, isBesideResult: boolean): Body[] {
  if (record.isCompactSummary) return [{kind: 'compaction', text, isSummary: true}];
  // The client sends an approved plan by itself, but on the user's word.
  const isHandover = record.origin?.kind === 'auto-continuation' && PLAN_PROMPT.test(text);
  const provenance = isHandover ? {} : {origin: record.origin, isMeta: record.isMeta || isBesideResult};
  const bodies = spokenBodies(text, provenance, record.uuid ?? undefined);
  const [first] = bodies;
  if (first?.kind === 'prompt' && PLAN_PROMPT.test(text))
    first.plan = record.planContent ?? text.replace(PLAN_PROMPT, '');
  if (first?.kind === 'notice' && (record.queueTranscriptOnly || record.turnOrigin))
    first.isSubmitted = !record.queueTranscriptOnly;
  return bodies;
}

export function classifyUser(record: UserRecord): Body[] {
  const {content} = record.message;
  const blocks: readonly Partial<Block>[] = typeof content === 'string' ? [{type: 'text', text: content}] : content;
  const bodies: Body[] = [];
  const typed: string[] = [];
  let isBesideResult = false;
  for (const block of blocks) {
    if (block.type === 'tool_result') {
      const result = toolResult(block, record);
      const trace = result.isError ? blockedCallTrace(result.text, result.callId) : undefined;
      bodies.push(...(trace ? [result, trace] : [result]));
      isBesideResult = true;
      continue;
    }
    const parts = splitInjected(contentText(block));
    for (const text of parts.injected) bodies.push(notice('injected', text, 'reminder'));
    if (parts.typed.trim()) typed.push(parts.typed);
  }
  if (typed.length > 0) bodies.push(...typedText(typed.join('\n'), record, isBesideResult));
  if (record.sourceToolUseID) {
    for (const body of bodies) if (body.kind === 'notice') body.callId = record.sourceToolUseID;
  }
  return bodies.length > 0 ? bodies : [bookkeeping('empty message')];
}
