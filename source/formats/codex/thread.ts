import {asString, isObject, type JsonObject} from '../../base/files/json.js';
import {openingRecord} from '../../base/files/records.js';
import {objectAt, optional} from '../input-fields.js';
import {shortOpening} from './short-records.js';

/** What the first record of a rollout says of its thread. */
export type ThreadFacts = {
  readonly id: string;
  readonly parentId?: string;
  /** The thread at the top of its tree, where the record tells. */
  readonly rootId?: string;
  /** A subagent's role, or the job that Codex started it for. */
  readonly role?: string;
};

/** The oldest rollouts have no envelope: they open with the thread's id, time and instructions. */
export function metaOf(record: JsonObject): JsonObject | undefined {
  if (record['type'] === 'session_meta') return isObject(record['payload']) ? record['payload'] : undefined;
  return !('type' in record) && 'id' in record && 'timestamp' in record && 'instructions' in record
    ? record
    : undefined;
}

export function threadOf(meta: JsonObject): ThreadFacts | undefined {
  const id = optional(meta, 'id');
  if (!id) return undefined;
  const source = objectAt(meta, 'source');
  const subagent = objectAt(source, 'subagent');
  const spawn = objectAt(subagent, 'thread_spawn');
  const parentId = optional(meta, 'parent_thread_id') ?? optional(spawn, 'parent_thread_id');
  if (!parentId || parentId === id) return {id, rootId: id};
  const session = optional(meta, 'session_id');
  return {
    id,
    parentId,
    rootId: session && session !== id ? session : spawn['depth'] === 1 ? parentId : undefined,
    role: optional(spawn, 'agent_role', 'agent_type') ?? asString(source['subagent']) ?? optional(subagent, 'other'),
  };
}

/** The thread of a rollout; undefined when its opening cannot be read. */
export function threadIn(file: string): ThreadFacts | undefined {
  const meta = metaOf(openingRecord(file, shortOpening) ?? {});
  return meta && threadOf(meta);
}

/** The time that opens a version 7 UUID, which is what Codex names threads and turns by. */
export const createdAt = (id: string): number | undefined =>
  /^[\da-f]{8}-[\da-f]{4}-7/.test(id) ? parseInt(id.slice(0, 8) + id.slice(9, 13), 16) : undefined;
