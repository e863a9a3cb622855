import {groupBy} from '../../base/collections.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {callRowsOf, rowsOfKind, threadsOf, type Row, type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {matches} from '../hooks/matcher.js';
import {evidenceAt, sighting, type Sighting} from './finding.js';

const PAIR = ['PreToolUse', 'PostToolUse'] as const;
const MAY_BE_THE_MATCHER = {
  severity: 'info',
  cause: "The logger's matcher leaves this tool out, or the client does not fire the event for it.",
} as const;

const eventsOf = ({children}: Row): Array<Row<'event'>['event']> =>
  rowsOfKind(children, 'event').map(({event}) => event);

/** A call that failed, was denied or still runs has no PostToolUse, and rightly so. */
const hasSucceeded = ({call: {result}}: Row<'tool'>): boolean =>
  result !== undefined && !result.isError && !result.refusal && !result.taskId;

/** Whether the logger of an event should see a tool. The logger is one of the handlers that match all it logged. */
function isCovered(
  event: string,
  tool: string,
  logged: readonly string[],
  handlers: readonly Handler[],
): boolean | undefined {
  const loggers = handlers.filter(
    (handler) => handler.event === event && logged.every((other) => matches(event, handler.pattern, other)),
  );
  return loggers.length > 0
    ? loggers.every(({pattern, condition}) => !condition && matches(event, pattern, tool))
    : undefined;
}

/** Tools whose latest calls have one event of the pair and not the other, in a log that has both for other tools. */
export function unfiredSightings(session: Session, {configuration, counts}: FacetContext): Sighting[] {
  if (session.events.length === 0) return [];
  const calls = threadsOf(session)
    .flatMap(({id, rows}) =>
      callRowsOf(rows)
        .filter(hasSucceeded)
        .map((row) => ({id, row, events: eventsOf(row)})),
    )
    .filter(({events}) => events.some(({event}) => event === PAIR[0] || event === PAIR[1]))
    .sort((a, b) => (a.row.at ?? 0) - (b.row.at ?? 0));
  const byTool = [...groupBy(calls, ({events, row}) => events[0]!.value ?? row.call.name)];
  return PAIR.flatMap((event) => {
    const hasEvent = ({events}: (typeof calls)[number]): boolean => events.some((own) => own.event === event);
    const logged = byTool.filter(([, own]) => own.some(hasEvent)).map(([tool]) => tool);
    return byTool.flatMap(([tool, own]) => {
      const last = own.findLastIndex(hasEvent);
      const silent = own.slice(last + 1).filter(({row}) => counts(row));
      if (silent.length === 0 || logged.every((other) => other === tool)) return [];
      const covered = isCovered(
        event,
        tool,
        logged.filter((other) => other !== tool),
        configuration.handlers,
      );
      if (covered === false && (last < 0 || !isCovered(event, tool, logged, configuration.handlers))) return [];
      const evidence = silent.map(({id, row}) => evidenceAt(session.id, id, row, tool));
      return sighting(
        'event-not-fired',
        `${event} did not fire for ${tool}`,
        evidence,
        covered === undefined && last < 0 ? MAY_BE_THE_MATCHER : {},
      );
    });
  });
}
