import {callRowsOf, rowsOfKind, threadsOf, type Row, type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {hookRulesOf, matches} from '../hooks/matcher.js';
import {evidenceAt, sighting, type Sighting} from './finding.js';

type LoggedCall = {readonly agentId?: string; readonly row: Row<'tool'>; readonly events: readonly string[]};

const PAIR = ['PreToolUse', 'PostToolUse'];
const MAY_BE_THE_MATCHER = {
  severity: 'info',
  cause: "The logger's matcher leaves this tool out, or the client does not fire the event for it.",
} as const;

/** By tool and oldest first, the calls that should have both events of the pair and have at least one. */
function loggedCalls(session: Session): Map<string, LoggedCall[]> {
  const {toolName, eventsOfCall} = hookRulesOf(session.client);
  const calls = threadsOf(session).flatMap(({id: agentId, rows}) =>
    callRowsOf(rows).flatMap((row) => {
      const events = rowsOfKind(row.children, 'event').map(({event}) => event.event);
      // A call that went on in the background may still be running.
      const isDue = eventsOfCall(row.call).includes('PostToolUse') && !row.call.result?.taskId;
      return isDue && events.some((event) => PAIR.includes(event)) ? {agentId, row, events} : [];
    }),
  );
  calls.sort((a, b) => (a.row.at ?? 0) - (b.row.at ?? 0));
  return Map.groupBy(calls, ({row: {call}}) => toolName(call) ?? call.name);
}

/** Tools whose latest calls lack an event of the pair that the log has for other tools. */
export function unfiredSightings(session: Session, {configuration, counts}: FacetContext): Sighting[] {
  if (session.events.length === 0) return [];
  const byTool = [...loggedCalls(session)];
  return PAIR.flatMap((event) => {
    const hasEvent = ({events}: LoggedCall): boolean => events.includes(event);
    const logged = byTool.filter(([, calls]) => calls.some(hasEvent)).map(([tool]) => tool);
    const meets = (pattern: string, tool: string): boolean => matches(event, pattern, tool, session.client);
    // The log does not name its logger, but that is one of the handlers that match all it logged.
    const loggers = configuration.handlers.filter(
      (handler) => handler.event === event && logged.every((tool) => meets(handler.pattern, tool)),
    );
    return byTool.flatMap(([tool, calls]) => {
      const last = calls.findLastIndex(hasEvent);
      const silent = calls.slice(last + 1).filter(({row}) => counts(row));
      const mayBeLeftOut = last < 0 && loggers.some(({pattern}) => !meets(pattern, tool));
      if (silent.length === 0 || mayBeLeftOut || logged.every((other) => other === tool)) return [];
      const evidence = silent.map(({agentId, row}) => evidenceAt(session.id, agentId, row, tool));
      const isCertain = last >= 0 || loggers.length > 0;
      return sighting(
        'event-not-fired',
        `${event} did not fire for ${tool}`,
        evidence,
        isCertain ? {} : MAY_BE_THE_MATCHER,
      );
    });
  });
}
