import {type JsonObject} from '../../../base/files/json.js';
import {type Body} from '../../entry.js';
import {type OtherRecord} from '../transcript-schemas.js';
import {contentText} from './content.js';
import {totalOf} from './usage.js';
import {bookkeeping, markedBodies} from './user-text.js';

const BOOKKEEPING = new Set([
  'agent-color',
  'agent-name',
  'agent-setting',
  'atis-latch',
  'bridge-session',
  'continued-in',
  'declined-call',
  'file-history-delta',
  'file-history-snapshot',
  'fork-context-ref',
  'frame-link',
  'history-suppression',
  'last-prompt',
  'mode',
  'permission-mode',
  'tag',
  'tools-used',
  'worktree-state',
]);

/** Best first. */
const TITLE_TYPES = ['custom-title', 'ai-title', 'summary'];

function queueOperation({operation, reason, content}: OtherRecord): Body[] {
  const text = contentText(content);
  // Some versions leave only this record of a prompt typed mid-turn.
  if (reason === 'absorbed_mid_turn' && text && !markedBodies(text, undefined)) {
    return [{kind: 'prompt', text, isQueued: true, isUnconfirmed: true}];
  }
  return [bookkeeping('queue-operation', `${operation ?? ''} ${text}`.trim())];
}

function relocation({relocatedCwd: cwd, type}: OtherRecord): Body[] {
  return cwd ? [{kind: 'context', cwd, isRelocation: true}, bookkeeping(type, cwd)] : [bookkeeping(type)];
}

const readers = new Map<string, (record: OtherRecord, value: JsonObject) => Body[]>([
  ['queue-operation', queueOperation],
  ['relocated', relocation],
  ['pr-link', ({type, prUrl}) => [{...bookkeeping(type, prUrl ?? ''), pullRequest: prUrl ?? undefined}]],
  ['cost-state', ({type}, value) => [bookkeeping(type), {kind: 'exit'}, ...totalOf(value)]],
  // The copies of what was sent to the model repeat the conversation, and are not rows.
  ['api-request', ({id}) => (id ? [{kind: 'request', requestId: id}] : [])],
  ['api-request-shape', () => []],
  ['api-request-blob', () => []],
  ['api-request-route', ({provider}) => (provider ? [{kind: 'route', provider}] : [])],
  ['call-started', ({toolUseId}) => (toolUseId ? [{kind: 'started', callId: toolUseId}] : [])],
]);

export function classifyOther(record: OtherRecord, value: JsonObject): Body[] | undefined {
  const {type} = record;
  const rank = TITLE_TYPES.indexOf(type);
  if (rank >= 0) {
    const text = record.customTitle ?? record.aiTitle ?? record.summary ?? '';
    const [leaf, about] = [record.leafUuid ?? undefined, record.sessionId ?? undefined];
    return [{kind: 'title', text, rank, leaf, about}, bookkeeping(type, text)];
  }
  if (readers.has(type)) return readers.get(type)!(record, value);
  return BOOKKEEPING.has(type) || type.startsWith('artifact-') ? [bookkeeping(type)] : undefined;
}
