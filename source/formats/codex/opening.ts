import {asString, type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {objectAt, optional} from '../input-fields.js';
import {type LogFile} from '../log-file.js';
import {followsRevert} from './layout.js';
import {type Memory} from './memory.js';
import {notice} from './messages.js';
import {threadOf} from './thread.js';

const INTERNAL_ROLES = new Set(['compact', 'memory_consolidation', 'guardian']);

/** What the first record of a rollout means. */
export function openingBodies(meta: JsonObject, memory: Memory, {path, sessionId}: LogFile): Body[] {
  const {id, parentId, role} = threadOf(meta) ?? {id: memory.thread};
  memory.thread = id;
  const origin = optional(meta, 'forked_from_id');
  const base = optional(objectAt(meta, 'history_base'), 'thread_id');
  // Only the name tells of a revert to the first turn, which has no base, or of a second revert in a fork.
  const isRevert = followsRevert(path) || (base !== undefined && (base === id || origin === undefined));
  memory.isRewind = isRevert || undefined;
  memory.isPaginated = meta['history_mode'] === 'paginated';
  // A thread with a base points into the earlier file, and copies nothing.
  memory.replay = origin && !base && !isRevert ? 'timed' : undefined;

  const bodies: Body[] = [
    {
      kind: 'context',
      client: 'codex',
      cwd: optional(meta, 'cwd'),
      branch: optional(objectAt(meta, 'git'), 'branch'),
      version: optional(meta, 'cli_version'),
      entrypoint: asString(meta['source']) ?? optional(meta, 'originator'),
      forkOf: parentId ? undefined : origin,
    },
  ];
  const provider = optional(meta, 'model_provider');
  if (provider) bodies.push({kind: 'route', provider});
  const text = optional(objectAt(meta, 'base_instructions'), 'text');
  if (text) bodies.push({kind: 'sent', slot: 'system', parts: [{kind: 'system', name: 'system prompt', text}]});
  if (parentId) {
    const isInternal = INTERNAL_ROLES.has(role ?? '') || undefined;
    bodies.push({
      kind: 'agent',
      type: role ?? 'default',
      parentId: parentId === sessionId ? undefined : parentId,
      isInternal,
    });
  }
  if (isRevert) bodies.push(notice('system', 'Reverted: the conversation goes on from an earlier turn'));
  else if (origin && !parentId) bodies.push(notice('system', `Forked from ${origin}`));
  return bodies;
}
