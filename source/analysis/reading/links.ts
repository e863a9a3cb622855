// What a row refers to elsewhere in its session. Each table is built on first use, once for a session.
import {sumOf} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {rowsOfKind, threadsOf, type Row, type Session, type Subagent, type ToolCall} from '../../session/model.js';
import {field} from './fields.js';

const agentsById = memoised(({subagents}: Session) => new Map(subagents.map((agent) => [agent.id, agent])));

export const subagentNamed = (session: Session, id: string | undefined): Subagent | undefined =>
  id === undefined ? undefined : agentsById(session).get(id);

/** The subagents that a call started, or the one that a stand-in row leads to. */
export function subagentsOf(row: Row, session: Session): Subagent[] {
  const ids = row.kind === 'tool' ? row.call.agentIds : row.kind === 'notice' ? [row.agentId] : [];
  return ids.flatMap((id) => subagentNamed(session, id) ?? []);
}

export const callCountOf = memoised(({rows}: Subagent) => sumOf(rows, ({kind}) => Number(kind === 'tool')));

const taskTables = memoised((session: Session) => {
  const starters = new Map<string, ToolCall>();
  const subjects = new Map<ToolCall, string | undefined>();
  const latestSubjects = new Map<string | undefined, string>();
  for (const {rows} of threadsOf(session)) {
    for (const {call} of rowsOfKind(rows, 'tool')) {
      const opening = call.result?.text.slice(0, 100) ?? '';
      if (call.name === 'TaskCreate') latestSubjects.set(/#(\w+)/.exec(opening)?.[1], field(call.input, 'subject'));
      else if (/^Task(?:Update|Get)$/.test(call.name)) {
        subjects.set(call, latestSubjects.get(field(call.input, 'taskId')));
      } else {
        const id = call.result?.taskId ?? call.result?.spawned ?? /^Monitor started \(task (\w+)/.exec(opening)?.[1];
        if (id && !starters.has(id)) starters.set(id, call);
      }
    }
  }
  return {starters, subjects};
});

/** The call that started a background command, a monitor or a background subagent. */
export const starterOf = (session: Session, taskId: string | undefined): ToolCall | undefined =>
  taskId ? taskTables(session).starters.get(taskId) : undefined;

/** The subject of the task-list item that a call names by number. */
export const subjectOf = (session: Session, call: ToolCall): string | undefined =>
  taskTables(session).subjects.get(call);
