import {asString, isObject} from '../../../base/files/json.js';
import {type Body} from '../../entry.js';
import {type Block, type UserRecord} from '../transcript-schemas.js';
import {contentText} from './content.js';
import {blockedCallTrace} from './hook-traces.js';
import {bookkeeping, markedBodies, notice, splitInjected, taskNotification} from './user-text.js';

/** The subagent, teammate or workflow run named by a call's structured result. */
export function spawnedBy(result: unknown): string | undefined {
  if (!isObject(result)) return undefined;
  return asString(result['agentId'] ?? result['agent_id'] ?? result['runId']);
}

/** A launch receipt names its agent near the start; a report, which may quote other ids, in its last lines. */
function agentNamedIn(text: string): string | undefined {
  for (const part of [text.slice(-1000), text.slice(0, 200)]) {
    if (part.includes('agentId: ')) return /^[\w@-]+/.exec(part.split('agentId: ').at(-1)!)?.[0];
  }
  return undefined;
}

function refusalOf(text: string, record: UserRecord): Body<'result'>['refusal'] {
  if (text.startsWith('<tool_use_error>')) return 'invalid';
  const isDenial = /^(?:PreToolUse:|The user doesn't want to|Permission to use |Claude requested permissions)/.test(
    text,
  );
  return record.toolDenialKind || isDenial ? 'denied' : undefined;
}

const isRejection = (text: string, {toolDenialKind}: UserRecord): boolean =>
  toolDenialKind ? toolDenialKind === 'user-rejected' : text.startsWith("The user doesn't want to");

function toolResult(block: Block, record: UserRecord): Body[] {
  const text = contentText(block.content);
  const callId = block.tool_use_id ?? '';
  const details = isObject(record.toolUseResult) ? record.toolUseResult : {};
  const result: Body<'result'> = {
    kind: 'result',
    text,
    callId,
    isError: Boolean(block.is_error),
    refusal: block.is_error ? refusalOf(text, record) : undefined,
    isRejected: block.is_error ? isRejection(text, record) : undefined,
    spawned: spawnedBy(details) ?? (block.is_error ? undefined : agentNamedIn(text)),
    status: asString(details['status']),
    taskId: asString(details['backgroundTaskId'] ?? details['taskId']),
    spillPath:
      asString(details['persistedOutputPath']) ?? /Full output saved to: (.+)/.exec(text.slice(0, 600))?.[1]?.trim(),
  };
  const trace = block.is_error ? blockedCallTrace(text, callId) : undefined;
  return trace ? [result, trace] : [result];
}

function typedText(text: string, record: UserRecord, isBesideResult: boolean): Body[] {
  if (record.isCompactSummary) return [{kind: 'compaction', text, isSummary: true}];
  const marked = markedBodies(text, record.uuid ?? undefined);
  if (marked) return marked;
  const origin = record.origin?.kind;
  if (origin === 'task-notification') return [taskNotification(text)];
  if (origin === 'peer' || origin === 'coordinator') return [notice('peer', text)];
  if (record.isMeta || isBesideResult) return [notice('injected', text, 'meta')];
  return [{kind: 'prompt', text}];
}

export function classifyUser(record: UserRecord): Body[] {
  const {content} = record.message;
  const blocks: readonly Partial<Block>[] = typeof content === 'string' ? [{type: 'text', text: content}] : content;
  const bodies: Body[] = [];
  const typed: string[] = [];
  let isBesideResult = false;
  for (const block of blocks) {
    if (block.type === 'tool_result') {
      bodies.push(...toolResult(block as Block, record));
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
