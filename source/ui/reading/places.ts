import {starterRowOf} from '../../analysis/reading/links.js';
import {isHidden, type Row, type Session, type Subagent} from '../../session/model.js';
import {type Destination} from '../page.js';

/** A subagent's timeline. When its log is gone, the call that started it, which holds its task and report. */
export function agentPlace(session: Session, agent: Subagent): Destination {
  const call = agent.evidence === 'none' ? starterRowOf(session, agent) : undefined;
  if (call) return {...rowPlace(session, agent.parentId, call), showsDetail: true};
  return {place: {sessionId: session.id, agentId: agent.id, source: agent.rows.find((row) => !isHidden(row))?.source}};
}

export const rowPlace = ({id}: Session, agentId: string | undefined, row: Row): Destination => ({
  place: {
    sessionId: id,
    agentId,
    callId: row.kind === 'tool' ? row.call.id : undefined,
    source: row.source,
    at: row.at,
  },
});
