// What a row refers to elsewhere in its session. Each table is built on first use, once for a session.
import {sumOf} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {
  agentIdsOf,
  rowsOfKind,
  threadsOf,
  type Row,
  type Session,
  type Subagent,
  type ToolCall,
} from '../../session/model.js';

const agentsById = memoised(({subagents}: Session) => new Map(subagents.map((agent) => [agent.id, agent])));

export const subagentNamed = (session: Session, id: string | undefined): Subagent | undefined =>
  id === undefined ? undefined : agentsById(session).get(id);

/** The subagents that a call started, or the one that a stand-in row leads to. */
export const subagentsOf = (row: Row, session: Session): Subagent[] =>
  agentIdsOf(row).flatMap((id) => subagentNamed(session, id) ?? []);

export const callCountOf = memoised(({rows}: Subagent) => sumOf(rows, ({kind}) => Number(kind === 'tool')));

const taskTables = memoised((session: Session) => {
  const starters = new Map<string, ToolCall>();
  const todoTexts = new Map<ToolCall, string | undefined>();
  const latestTexts = new Map<string | undefined, string | undefined>();
  for (const {rows} of threadsOf(session)) {
    for (const {call} of rowsOfKind(rows, 'tool')) {
      const {action, result} = call;
      const id = result?.taskId ?? result?.spawned;
      if (action.kind !== 'todo') {
        if (id && !starters.has(id)) starters.set(id, call);
      } else if (action.operation === 'add') latestTexts.set(result?.todoId, action.text);
      else todoTexts.set(call, latestTexts.get(action.id));
    }
  }
  return {starters, todoTexts};
});

const callsById = memoised(
  (session: Session) =>
    new Map(threadsOf(session).flatMap(({rows}) => rowsOfKind(rows, 'tool').map((row) => [row.call.id, row]))),
);

/** The row of the call that started a subagent. */
export const starterRowOf = (session: Session, {toolUseId}: Subagent): Row<'tool'> | undefined =>
  toolUseId === undefined ? undefined : callsById(session).get(toolUseId);

/** The call that started a background command, a monitor or a background subagent. */
export const starterOf = (session: Session, taskId: string | undefined): ToolCall | undefined =>
  taskId ? taskTables(session).starters.get(taskId) : undefined;

/** The text of the to-do item that a call names by number. */
export const todoTextOf = (session: Session, call: ToolCall): string | undefined =>
  taskTables(session).todoTexts.get(call);
