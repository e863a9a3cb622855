// Which subagent an entry belongs to, where its messages lie in its parent's log.
import {type Entry} from '../formats/entry.js';

type Files = ReadonlyArray<readonly Entry[]>;

/** Gives legacy subagents inside the main file an id, from the root of their subtree. */
export function withInlineAgents(entries: readonly Entry[]): readonly Entry[] {
  const inline = entries.filter(({placement}) => placement === 'inline');
  if (inline.length === 0) return entries;
  const parents = new Map(inline.map(({uuid, parentUuid}) => [uuid, parentUuid]));
  const roots = new Map<string | undefined, string | undefined>();
  const rootOf = (uuid: string | undefined): string | undefined => {
    const path = new Set<string | undefined>();
    let top = uuid;
    for (; !roots.has(top) && !path.has(top);) {
      path.add(top);
      const parent = parents.get(top);
      if (parent !== undefined && parents.has(parent)) top = parent;
    }
    const root = roots.get(top) ?? top;
    for (const step of path) roots.set(step, root);
    return root;
  };
  const shortIds = new Map<string | undefined, string>();
  return entries.map((entry) =>
    entry.placement === 'inline'
      ? {...entry, agent: shortIds.getOrInsertComputed(rootOf(entry.uuid), () => `inline-${shortIds.size + 1}`)}
      : entry,
  );
}

const isNamedByCall = (entry: Entry): boolean => entry.kind === 'agent' && entry.agent === entry.callId;

/** Gives a subagent that is known only by its call's id its own id, wherever another record tells it. */
export function withAgentIds(files: Files): Files {
  if (!files.some((entries) => entries.some(isNamedByCall))) return files;
  const ids = new Map<string | undefined, string>();
  for (const entry of files.flat()) {
    if (entry.kind === 'result' && entry.spawned && !ids.has(entry.callId)) ids.set(entry.callId, entry.spawned);
    if (entry.kind === 'agent' && entry.agent && entry.callId && !isNamedByCall(entry))
      ids.set(entry.callId, entry.agent);
  }
  return files.map((entries) =>
    entries.map((entry) => (ids.has(entry.agent) ? {...entry, agent: ids.get(entry.agent)} : entry)),
  );
}

export const isMessage = ({uuid, kind}: Entry): boolean => uuid !== undefined && kind !== 'agent';

/** A subagent's own file holds all that its embedded copies do, except what was written after the file was copied. */
export function withoutEmbeddedText(entries: Entry[]): Entry[] {
  if (!entries.some((entry) => isMessage(entry) && !entry.placement)) return entries;
  return entries.filter(({placement, kind}) => placement !== 'embedded' || ['call', 'result', 'agent'].includes(kind));
}
