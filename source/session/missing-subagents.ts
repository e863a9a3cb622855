// Subagents whose own log is gone, or lies with the session that this one was forked from.
import {callRowsOf, isTeammateId, type Session, type Subagent, type Thread, type ToolCall} from './model.js';
import {agentTypeOf, taskLine} from './subagents.js';

/** `isEveryLogLinked` rules out that the call started one of the subagents that no call could be tied to. */
function startedUnknownAgent({action, result, agentIds}: ToolCall, isEveryLogLinked: boolean): boolean {
  if (agentIds.length > 0 || !result || result.refusal) return false;
  if (action.kind === 'skill') return result.ranAs === 'subagent' && result.spawned !== undefined;
  if (action.kind !== 'agent' || result.ranAs === 'remote') return false;
  const isNamed = result.spawned !== undefined && !isTeammateId(result.spawned);
  return isNamed || (isEveryLogLinked && !result.isError);
}

/** A subagent with no rows for each call that started one of which there is no log. It is tied to its call. */
export function missingSubagents(threads: readonly Thread[], known: readonly Subagent[]): Subagent[] {
  const taken = new Set(known.map(({id}) => id));
  const isEveryLogLinked = known.every(({toolUseId, isInternal}) => toolUseId !== undefined || isInternal);
  const missing: Subagent[] = [];
  for (const {id: parentId, rows} of threads) {
    for (const {call} of callRowsOf(rows)) {
      const id = call.result?.spawned ?? call.id;
      // A call that resumes a subagent names it again.
      if (!startedUnknownAgent(call, isEveryLogLinked) || taken.has(id)) continue;
      taken.add(id);
      call.agentIds.push(id);
      const {action} = call;
      const task = taskLine(action.kind === 'agent' ? (action.description ?? action.prompt) : '');
      const type = agentTypeOf(action) ?? 'subagent';
      missing.push({
        id,
        type,
        task,
        toolUseId: call.id,
        parentId,
        isInternal: false,
        isUnconfirmed: call.result?.isUnconfirmed,
        evidence: 'none',
        rows: [],
      });
    }
  }
  return missing;
}

export const lacksSubagents = ({subagents}: Session): boolean => subagents.some(({evidence}) => evidence === 'none');

/** A fork copies the calls that started subagents, but not their logs. This takes their rows from its origin. */
export function withInheritedSubagents(fork: Session, origin: Session): Session {
  const logged = origin.subagents.filter(({evidence}) => evidence !== 'none');
  const byCall = new Map(logged.map((agent) => [agent.toolUseId, agent]));
  const children = Map.groupBy(logged, ({parentId}) => parentId);
  const subagents = fork.subagents.flatMap((agent): Subagent[] => {
    const found = agent.evidence === 'none' && agent.toolUseId ? byCall.get(agent.toolUseId) : undefined;
    if (!found) return [agent];
    const family: Subagent[] = [{...found, id: agent.id, parentId: agent.parentId}];
    for (const child of children.get(found.id) ?? []) family.push({...child, parentId: agent.id});
    for (let index = 1; index < family.length; index++) {
      for (const child of children.get(family[index]!.id) ?? []) family.push(child);
    }
    return family.map((member) => ({...member, inheritedFrom: member.inheritedFrom ?? origin.id}));
  });
  return {...fork, subagents};
}
