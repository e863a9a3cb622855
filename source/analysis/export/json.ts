import {type Session} from '../../session/model.js';
import {rowJson, sessionJson, shownRows, subagentJson} from '../session-json.js';

/** What `show --json` prints, with each subagent's own timeline as well. */
export const exportJson = (session: Session): Record<string, unknown> => ({
  ...sessionJson(session, shownRows(session.main.rows)),
  subagents: session.subagents.map((agent) => ({
    ...subagentJson(agent),
    timeline: shownRows(agent.rows).map((row) => rowJson(row, session.project)),
  })),
});
