import {type Action} from '../formats/action.js';
import {type Conventions} from '../formats/conventions.js';
import {entriesOfKind, type Entry} from '../formats/entry.js';
import {isMessage} from './agent-entries.js';
import {oneLine} from './hooks/script-name.js';
import {isTeammateId, rowsOfKind, type Row, type Subagent, type ToolCall} from './model.js';
import {type DraftThread} from './threads.js';

type Call = {readonly row: Row<'tool'>; readonly owner: string | undefined};

/** A subagent's task as it is listed: its description, or else the start of its first prompt. */
export const taskLine = (text: string): string => oneLine(text.slice(0, 200));

export const agentTypeOf = (action: Action): string | undefined =>
  action.kind === 'agent' ? action.agentType : action.kind === 'skill' ? action.skill : undefined;

const promptKey = (text: string | undefined): string => text?.slice(0, 1000).trim() ?? '';
const firstPrompt = (rows: readonly Row[]): string | undefined => rows.find((row) => row.kind === 'prompt')?.text;

const firstMessage = (rows: readonly Row[]): Row<'notice'> | undefined =>
  rowsOfKind(rows, 'notice').find(({topic}) => topic === 'peer');

/** Adds a link wherever exactly one free call and one free subagent have the same text. */
function linkByText(
  links: Map<string, string>,
  agents: readonly DraftThread[],
  calls: readonly ToolCall[],
  textOfCall: (action: Action<'agent'>) => string | undefined,
  textOfAgent: (rows: readonly Row[]) => string | undefined,
): void {
  const linked = new Set(links.values());
  const freeCalls = Map.groupBy(calls, ({id, action}) =>
    action.kind === 'agent' && !linked.has(id) ? promptKey(textOfCall(action)) : '',
  );
  const freeAgents = Map.groupBy(
    agents.filter(({id}) => !links.has(id)),
    ({rows}) => promptKey(textOfAgent(rows)),
  );
  for (const [text, [agent, ...rivals]] of freeAgents) {
    const [call, ...others] = (text && freeCalls.get(text)) || [];
    const spawned = call?.result?.spawned;
    // A teammate's `name@team` and a legacy subagent's id are never the id of its log.
    const namesAnother = spawned !== undefined && !isTeammateId(spawned) && !agent!.id.startsWith('inline-');
    if (call && rivals.length + others.length === 0 && !namesAnother) links.set(agent!.id, call.id);
  }
}

/** The call that started each subagent. A link is made only where the logs state it or leave one possibility. */
function findCalls(
  agents: readonly DraftThread[],
  calls: ReadonlyMap<string, Call>,
  workflows: ReadonlyMap<string, string>,
): Map<string, string> {
  const spawners = new Map<string, string>();
  for (const {row} of calls.values()) {
    const {id, action, result} = row.call;
    // Other tools mention agents too: a message to one, or a file that quotes a receipt.
    const canSpawn = ['agent', 'skill', 'workflow'].includes(action.kind);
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

  const free = [...calls.values()].map(({row}) => row.call).filter(({result}) => result?.refusal !== 'invalid');
  linkByText(
    links,
    agents,
    free,
    ({prompt}) => prompt,
    (rows) => firstPrompt(rows) ?? firstMessage(rows)?.text,
  );
  // A teammate's first message need not repeat its call's prompt, but its summary is the call's description.
  linkByText(
    links,
    agents,
    free,
    ({description}) => description,
    (rows) => firstMessage(rows)?.label,
  );
  return links;
}

function evidenceOf(entries: readonly Entry[]): Subagent['evidence'] {
  const messages = entries.filter(isMessage);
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
  agents: readonly DraftThread[],
  workflows: ReadonlyMap<string, string>,
  conventions: Conventions | undefined,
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

  // `/clear` and `/branch` copy the descriptions of earlier subagents into the new session's folder.
  const isLeftover = ({id, entries}: DraftThread): boolean =>
    links.has(id) && !callOf(id) && entries.every(({kind, isStreamed}) => kind === 'agent' && !isStreamed);

  return agents
    .filter((agent) => !isLeftover(agent))
    .map(({id, entries, rows}): Subagent => {
      const meta = metaOf(entries);
      const linked = callOf(id);
      const call = linked?.owner === parents.get(id) ? linked?.row.call : undefined;
      call?.agentIds.push(id);
      const prompt = firstPrompt(rows);
      const description = call?.action.kind === 'agent' ? call.action.description : undefined;
      const isBareReply = !links.has(id) && rows.length === 1 && rows[0]!.kind === 'reply';
      const internal = conventions?.internalPurpose({id, prompt, isBareReply});
      const type =
        meta?.type ??
        (call && agentTypeOf(call.action)) ??
        entriesOfKind(entries, 'event').find(({agentType}) => agentType)?.agentType ??
        internal ??
        'subagent';
      return {
        id,
        type,
        task: taskLine(meta?.description ?? description ?? prompt ?? firstMessage(rows)?.text ?? ''),
        toolUseId: links.get(id),
        parentId: parents.get(id),
        isInternal: meta?.isInternal ?? internal !== undefined,
        evidence: evidenceOf(entries),
        rows,
      };
    });
}
