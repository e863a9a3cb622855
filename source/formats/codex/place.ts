import {type LogFile, type Placement} from '../log-file.js';
import {rolloutsBetween} from './layout.js';
import {createdAt, threadIn, type ThreadFacts} from './thread.js';

/** Older subagents name only their parent. One whose parent's rollout is gone is listed under that parent's id. */
function rootOf(thread: ThreadFacts, file: LogFile): string {
  const met = new Set<string>();
  let {rootId, parentId} = thread;
  while (!rootId && met.size < met.add(parentId!).size) {
    const time = createdAt(parentId!) ?? file.modifiedAt;
    const [found] = rolloutsBetween(file, time, time, parentId);
    ({rootId, parentId} = (found && threadIn(found)) || {rootId: parentId, parentId});
  }
  return rootId ?? thread.parentId!;
}

export function place(file: LogFile): Omit<Placement, 'client'> {
  if (file.isSupplement) return {fallbackId: file.fallbackId};
  const thread = threadIn(file.path);
  if (!thread) return {sessionId: file.sessionId ?? file.fallbackId};
  return {sessionId: file.sessionId ?? rootOf(thread, file), agentId: thread.parentId && thread.id};
}
