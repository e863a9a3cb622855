import {toMillis} from '../../base/files/fields.js';
import {asString, isObject, textOf, type JsonObject} from '../../base/files/json.js';
import {type Position} from '../../base/files/lines.js';
import {type Body} from '../entry.js';
import {type Classifier} from '../format.js';
import {field, objectAt, optional} from '../input-fields.js';
import {type LogFile} from '../log-file.js';
import {compaction} from './compaction.js';
import {eventBodies} from './events.js';
import {itemBodies, replayedBodies, type ItemContext} from './items.js';
import {newMemory, recordId, shortTime, type Memory} from './memory.js';
import {bookkeeping} from './messages.js';
import {openingBodies} from './opening.js';
import {createdAt, metaOf} from './thread.js';
import {noteSettings, tokenCountBodies, usageRecordBodies} from './usage.js';

const QUIET_RECORDS = new Set(
  `session_meta world_state inter_agent_communication_metadata retained_context dynamic_tools_updated
  security_risk_score`.split(/\s+/),
);
/** A fork writes its copy of the history at once. */
const REPLAY_MS = 2000;

const unknown = (type: string, payload: JsonObject): Body => ({
  kind: 'unknown',
  label: [type, optional(payload, 'type'), optional(objectAt(payload, 'item'), 'type')].filter(Boolean).join(': '),
  text: textOf(payload),
  hasMessage: type === 'response_item' && 'content' in payload,
});

/** Turns one rollout into entries. */
export class RolloutClassifier implements Classifier {
  readonly #file: LogFile;
  readonly #memory: Memory;

  constructor(file: LogFile, state: Memory | undefined) {
    this.#file = file;
    this.#memory = state ? structuredClone(state) : {...newMemory(), thread: file.agentId ?? file.sessionId};
  }

  get state(): Memory {
    return structuredClone(this.#memory);
  }

  classify(record: JsonObject, {line}: Position): Body[] {
    const memory = this.#memory;
    // The oldest rollouts have a time on their first line only.
    const at = toMillis(asString(record['timestamp'])) ?? (memory.hasEvents ? undefined : memory.createdAt);
    const {payload} = record;
    // A sixth of all lines, and nearly all that a reading for cost keeps.
    if (isObject(payload) && payload['type'] === 'token_count') return this.#counted(payload, at);
    const id = recordId(memory, `${line}:${shortTime(at ?? 0)}`);
    const bodies = this.#bodies(record, {id, at, isSubagent: this.#file.agentId !== undefined});
    for (const body of bodies) {
      body.at ??= at;
      body.uuid = id;
    }
    return bodies;
  }

  #counted(payload: JsonObject, at: number | undefined): Body[] {
    this.#note('event_msg', payload, at);
    const bodies = tokenCountBodies(payload, this.#memory, at);
    for (const body of bodies) body.at = at;
    return bodies;
  }

  #bodies(record: JsonObject, context: ItemContext): Body[] {
    const memory = this.#memory;
    const meta = memory.isOpened ? undefined : metaOf(record);
    memory.isOpened = true;
    memory.isPaginated ||= 'ordinal' in record;
    if (meta) {
      Object.assign(memory, {createdAt: context.at, hasEvents: meta !== record});
      return openingBodies(meta, memory, this.#file);
    }
    if ('record_type' in record) return [];
    const payload = isObject(record['payload']) ? record['payload'] : record;
    if (payload === record) memory.hasEvents = false;
    const type = payload === record ? 'response_item' : field(record, 'type');
    this.#note(type, payload, context.at);
    // The `compacted` record that follows holds the same text.
    if (objectAt(record, 'metadata')['compaction_output']) return [bookkeeping('compaction summary')];
    if (!memory.replay) return this.#ownBodies(type, payload, context) ?? [unknown(type, payload)];
    return type === 'response_item' ? replayedBodies(payload, context) : [];
  }

  /** Follows the model, the turn, and whether a fork's copy of its origin has ended. */
  #note(type: string, payload: JsonObject, at = 0): void {
    const memory = this.#memory;
    if (type === 'turn_context') {
      noteSettings(payload, memory);
      if (memory.stage === 'started') memory.stage = 'ready';
    } else if (payload['type'] === 'thread_settings_applied') {
      noteSettings(objectAt(payload, 'thread_settings'), memory);
    } else if (payload['type'] === 'task_started') {
      memory.stage = 'started';
      memory.turn = 'turn_attribution' in payload ? 'attributed' : 'root_turn_id' in payload ? 'unattributed' : 'plain';
      const [turn, thread] = [createdAt(field(payload, 'turn_id')), createdAt(memory.thread ?? '')];
      if (memory.replay && turn && thread) memory.replay = turn >= thread ? undefined : 'by turn';
    }
    if (memory.replay === 'timed' && at > (memory.createdAt ?? at) + REPLAY_MS) memory.replay = undefined;
  }

  #ownBodies(type: string, payload: JsonObject, context: ItemContext): Body[] | undefined {
    const memory = this.#memory;
    switch (type) {
      case 'response_item':
        return itemBodies(payload, memory, context);
      case 'event_msg':
        return eventBodies(payload, memory, context.at);
      case 'token_usage_record':
        return usageRecordBodies(payload, memory, context.at);
      case 'compacted':
        return [compaction(payload, memory)];
      case 'turn_context': {
        // It stands in for an opening record that is damaged.
        const folder: Body[] = memory.createdAt
          ? []
          : [{kind: 'context', client: 'codex', cwd: optional(payload, 'cwd')}];
        return [...folder, bookkeeping(type, field(payload, 'model'))];
      }
      default:
        return QUIET_RECORDS.has(type) ? [bookkeeping(type)] : undefined;
    }
  }
}
