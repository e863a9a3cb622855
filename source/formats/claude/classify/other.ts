import {type Body} from '../../entry.js';
import {type OtherRecord} from '../transcript-schemas.js';
import {contentText} from './content.js';
import {bookkeeping, markedBodies} from './user-text.js';

const BOOKKEEPING = new Set([
  'agent-color',
  'agent-name',
  'agent-setting',
  'atis-latch',
  'bridge-session',
  'continued-in',
  'cost-state',
  'file-history-delta',
  'file-history-snapshot',
  'fork-context-ref',
  'frame-link',
  'history-suppression',
  'last-prompt',
  'mode',
  'permission-mode',
  'pr-link',
  'relocated',
  'tag',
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

export function classifyOther(record: OtherRecord): Body[] | undefined {
  const {type} = record;
  const rank = TITLE_TYPES.indexOf(type);
  if (rank >= 0) {
    const text = record.customTitle ?? record.aiTitle ?? record.summary ?? '';
    return [{kind: 'title', text, rank, leaf: record.leafUuid ?? undefined}, bookkeeping(type, text)];
  }
  if (type === 'queue-operation') return queueOperation(record);
  return BOOKKEEPING.has(type) || type.startsWith('artifact-') ? [bookkeeping(type, record.prUrl ?? '')] : undefined;
}
