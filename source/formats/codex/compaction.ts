import {type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {field} from '../input-fields.js';
import {type Memory} from './memory.js';

const SUMMARY_PREFACE = /^Another language model started to solve this problem[^\n]*\n/;

/** The record has no trigger, but `/compact` runs as a turn of its own, which is attributed to no one. */
function triggerOf({turn, stage}: Memory): string | undefined {
  if (turn === 'attributed') return 'auto';
  return turn === 'unattributed' && stage === 'started' ? 'manual' : undefined;
}

export function compaction(record: JsonObject, memory: Memory): Body<'compaction'> {
  const trigger = triggerOf(memory);
  memory.stage = 'compacted';
  const text = field(record, 'message').replace(SUMMARY_PREFACE, '');
  return {kind: 'compaction', text, trigger, preTokens: memory.promptTokens};
}
