import {getOrAdd, groupBy} from '../base/collections.js';
import {asString} from '../base/files/json.js';
import {entriesOfKind, type Entry} from '../formats/entry.js';
import {oneLine} from './hooks/script-name.js';
import {rowsOfKind, type Row, type Subagent} from './model.js';

export type AgentThread = {readonly id: string; readonly entries: readonly Entry[]; readonly rows: readonly Row[]};
type Call = {readonly row: Row<'tool'>; readonly owner: string | undefined};

const INTERNAL_ID = /^a(compact|prompt_suggestion|side_question)(?:-|$)/;
/** Some 2.0 releases, which had ids of this form, logged a warm-up's reply without its prompt. */
const EARLY_ID = /^[\da-f]{8}$/;

export const isAgentTool = (name: string): boolean => name === 'Agent' || name === 'Task';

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
      ? {...entry, agent: getOrAdd(shortIds, rootOf(entry.uuid), () => `inline-${shortIds.size + 1}`)}
      : entry,
  );
}

/** A subagent's task as it is listed: its description, or else the start of its first prompt. */
export const taskLine = (text: string): string => oneLine(text.slice(0, 200));

const promptKey = (text: string | undefined): string => text?.slice(0, 1000).trim() ?? '';
const firstPrompt = (rows: readonly Row[]): string | undefined => rows.find((row) => row.kind === 'prompt')?.text;

/** The call that started each subagent. A link is made only where the logs state it or leave one possibility. */
function findCalls(
  agents: readonly AgentThread[],
  calls: ReadonlyMap<string, Call>,
  workflows: ReadonlyMap<string, string>,
): Map<string, string> {
  const spawners = new Map<string, string>();
  for (const {row} of calls.values()) {
    const {id, name, result} = row.call;
    // Other tools mention agents too: a message to one, or a file that quotes a receipt.
    const canSpawn = isAgentTool(name) || name === 'Skill' || name === 'Workflow';
    const named = [result?.spawned, ...rowsOfKind(row.children, 'event').map(({event}) => event.spawned)];
    for (const spawned of canSpawn ? named : []) if (spawned && !spawners.has(spawned)) spawners.set(spawned, id);
  }

  const links = new Map<string, string>();
  for (const {id, entries} of agents) {
    const facts = entriesOfKind(entries, 'agent');
    const meta = facts.find(({placement}) => !placement);
    const callId =
      meta?.callId ??
      spawners.get(id) ??
      facts.find((fact) => fact.callId)?.callId ??
      spawners.get(workflows.get(id) ?? meta?.teammate ?? id);
    if (callId) links.set(id, callId);
  }

  const linked = new Set(links.values());
  const freeCalls = groupBy(
    [...calls.values()]
      .map(({row}) => row.call)
      .filter(({id, name, result}) => isAgentTool(name) && !linked.has(id) && result?.refusal !== 'invalid'),
    ({input}) => promptKey(asString(input['prompt'])),
  );
  const freeAgents = groupBy(
    agents.filter(({id}) => !links.has(id)),
    ({rows}) => promptKey(firstPrompt(rows)),
  );
  for (const [prompt, [agent, ...rivals]] of freeAgents) {
    const [call, ...others] = (prompt && freeCalls.get(prompt)) || [];
    const namesAnother = call?.result?.spawned !== undefined && !agent!.id.startsWith('inline-');
    if (call && rivals.length + others.length === 0 && !namesAnother) links.set(agent!.id, call.id);
  }
  return links;
}

function evidenceOf(entries: readonly Entry[]): Subagent['evidence'] {
  const messages = entries.filter(({uuid}) => uuid !== undefined);
  if (messages.some(({placement}) => placement !== 'embedded')) return 'transcript';
  if (messages.length > 0) return 'progress';
  return entries.some(({kind}) => kind === 'event') ? 'events' : 'none';
}

/** Cuts the link that closes a cycle, so that every subagent hangs from the main thread. */
function withoutCycles(parents: Map<string, string | undefined>): void {
  const rooted = new Set<string>();
  for (const start of parents.keys()) {
    const path = new Set<string>();
    for (let id: string | undefined = start; id !== undefined && !rooted.has(id); id = parents.get(id)) {
      path.add(id);
      const parent = parents.get(id);
      if (parent !== undefined && (path.has(parent) || !parents.has(parent))) parents.set(id, undefined);
    }
    for (const id of path) rooted.add(id);
  }
}

/** Ties each subagent to its call and its parent. `workflows` maps a subagent to the workflow run that it is part of. */
export function linkSubagents(
  mainRows: readonly Row[],
  agents: readonly AgentThread[],
  workflows: ReadonlyMap<string, string>,
): Subagent[] {
  if (agents.length === 0) return [];
  const calls = new Map<string, Call>();
  for (const {id, rows} of [{id: undefined, rows: mainRows}, ...agents]) {
    for (const row of rowsOfKind(rows, 'tool')) calls.set(row.call.id, {row, owner: id});
  }
  const links = findCalls(agents, calls, workflows);
  const callOf = (id: string): Call | undefined => calls.get(links.get(id) ?? '');
  const metaOf = (entries: readonly Entry[]): Entry<'agent'> | undefined =>
    entriesOfKind(entries, 'agent').find(({placement}) => !placement);
  const parents = new Map(
    agents.map(({id, entries}) => [id, callOf(id) ? callOf(id)!.owner : metaOf(entries)?.parentId]),
  );
  withoutCycles(parents);

  return agents.map(({id, entries, rows}): Subagent => {
    const meta = metaOf(entries);
    const linked = callOf(id);
    const call = linked?.owner === parents.get(id) ? linked?.row.call : undefined;
    call?.agentIds.push(id);
    const prompt = firstPrompt(rows);
    const isBareReply = EARLY_ID.test(id) && !links.has(id) && rows.length === 1 && rows[0]!.kind === 'reply';
    const internal = prompt === 'Warmup' || isBareReply ? 'warm-up' : INTERNAL_ID.exec(id)?.[1]?.replace('_', ' ');
    const type =
      meta?.type ??
      asString(call?.input['subagent_type'] ?? call?.input['skill']) ??
      entriesOfKind(entries, 'event').find(({agentType}) => agentType)?.agentType ??
      internal ??
      'subagent';
    return {
      id,
      type,
      task: taskLine(meta?.description ?? asString(call?.input['description']) ?? prompt ?? ''),
      toolUseId: links.get(id),
      parentId: parents.get(id),
      isInternal: internal !== undefined,
      evidence: evidenceOf(entries),
      rows,
    };
  });
}
