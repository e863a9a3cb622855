import {type Row, type Session, type Subagent} from '../../session/model.js';
import {type Destination} from '../page.js';

export const agentPlace = ({id}: Session, agent: Subagent): Destination => ({
  place: {sessionId: id, agentId: agent.id, source: agent.rows[0]?.source},
});

export const rowPlace = ({id}: Session, agentId: string | undefined, row: Row): Destination => ({
  place: {
    sessionId: id,
    agentId,
    callId: row.kind === 'tool' ? row.call.id : undefined,
    source: row.source,
    at: row.at,
  },
});
