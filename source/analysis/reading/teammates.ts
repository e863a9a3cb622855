import {isTeammateId, type Session, type Subagent} from '../../session/model.js';
import {type History} from '../history.js';
import {starterRowOf} from './links.js';

/** The ids of the sessions in which these subagents ran as teammates, by subagent id. */
export async function teammateSessions(
  history: History,
  session: Session,
  agents: readonly Subagent[],
): Promise<Map<string, string>> {
  const wanted = agents.filter(({id, evidence}) => evidence === 'none' && isTeammateId(id));
  const all = wanted.length > 0 ? await history.sessions() : [];
  return new Map(
    wanted.flatMap((agent) => {
      // A team's name can be used again, so the session that began nearest to the call is the one.
      const distance = (startedAt = 0): number => Math.abs(startedAt - (starterRowOf(session, agent)?.at ?? 0));
      const [nearest] = all
        .filter(({teammate}) => teammate === agent.id)
        .sort((a, b) => distance(a.startedAt) - distance(b.startedAt));
      return nearest ? [[agent.id, nearest.id]] : [];
    }),
  );
}
