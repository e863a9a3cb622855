import path from 'node:path';
import {spanOf} from '../../base/collections.js';
import {sourceOf} from '../../formats/entry.js';
import {rowsOfKind, threadsOf, type Row, type Session, type Subagent} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
import {evidenceAt, sighting, type Sighting} from './finding.js';
import {hasTranscript, hookedCalls, loggedTest} from './recorded-run.js';

type Call = Row<'tool'>;
type Cause = Pick<Sighting, 'cause' | 'severity'>;

/** Loggers may cut times to whole seconds. */
const CLOCK_SLACK_MS = 1000;

const isRunFolder = ({events}: Session): boolean => events.some(({file}) => path.basename(file) === 'events.jsonl');
const eventNames = (rows: readonly Row[]): string[] => rowsOfKind(rows, 'event').map(({event}) => event.event);

function unloggedCauses(session: Session, isLogged: (call: Call) => boolean): (call: Call, agent?: Subagent) => Cause {
  const {startedAt = -Infinity, endedAt = Infinity} = spanOf(session.events.map(({at}) => at));
  const logging = threadsOf(session).filter(({rows}) => hookedCalls(session, rows).some(isLogged));
  const loggingIds = new Set(logging.map(({id}) => id));
  const eventFiles = new Set(session.events.map(({file}) => file));
  const isTorn = session.unread.some(({file}) => eventFiles.has(file));
  return ({at = startedAt}, agent) => {
    if (at < startedAt)
      return {
        severity: 'info',
        cause: 'The calls are older than the log: it began mid-session, or a fork copied them.',
      };
    if (logging.length === 0)
      return {severity: 'info', cause: 'The log has no tool event at all, so its hook is not registered for them.'};
    if (isTorn)
      return {cause: 'The event log has broken lines, as a full disk or concurrent appends without a lock leave them.'};
    if (agent && !loggingIds.has(agent.id))
      return {cause: 'No call of this subagent was logged: the logger does not run inside it.'};
    return at > endedAt + CLOCK_SLACK_MS
      ? {cause: 'The log ends before these calls: its hook was removed, or began to fail.'}
      : {};
  };
}

function untranscribedCauses(calls: readonly Call[], rows: readonly Row[]): (call: Call) => Cause {
  const {endedAt = Infinity} = spanOf(rows.map(({uuid, at}) => (uuid ? at : undefined)));
  const lastCopied = calls.findLastIndex(({call}) => call.isInTranscript);
  const late = new Set(calls.slice(lastCopied + 1).filter(({at = Infinity}) => at + CLOCK_SLACK_MS > endedAt));
  const delegated = new Set<Call>();
  let delegatedUntil = -Infinity;
  for (const row of calls) {
    if ((row.at ?? Infinity) <= delegatedUntil) delegated.add(row);
    if (row.call.action.kind === 'agent') delegatedUntil = Math.max(delegatedUntil, row.call.result?.at ?? -Infinity);
  }
  return (call) => {
    if (late.has(call))
      return {cause: 'The copy of the transcript predates the calls: the session did not reach another Stop.'};
    return delegated.has(call)
      ? {severity: 'info', cause: 'The calls were made inside a subagent, and this log has no agent_id to say so.'}
      : {};
  };
}

function callGaps(session: Session, counts: FacetContext['counts']): Sighting[] {
  const isLogged = loggedTest(session);
  const whyUnlogged = unloggedCauses(session, isLogged);
  return [undefined, ...session.subagents].flatMap((agent) => {
    if (!hasTranscript(session, agent) || agent?.isInternal) return [];
    const {rows} = agent ?? session.main;
    const calls = hookedCalls(session, rows);
    const whyUntranscribed = untranscribedCauses(calls, rows);
    const subject = agent ? `the subagent ${agent.type}` : 'the main agent';
    return calls.filter(counts).flatMap((row) => {
      const evidence = [evidenceAt(session.id, agent?.id, row, row.call.name)];
      if (!row.call.isInTranscript) return sighting('event-without-call', subject, evidence, whyUntranscribed(row));
      const isExplained = isLogged(row) || row.call.result?.refusal === 'invalid';
      return isExplained ? [] : sighting('call-without-event', subject, evidence, whyUnlogged(row, agent));
    });
  });
}

function missingTranscript(session: Session): Sighting[] {
  // A session that was opened and closed again has no transcript to copy.
  if (session.hasTranscript || !session.main.rows.some(({kind}) => kind === 'prompt' || kind === 'tool')) return [];
  const last = session.events.at(-1)!;
  const evidence = [
    evidenceAt(session.id, last.agent, {source: sourceOf(last), at: last.at}, `last event: ${last.event}`),
  ];
  let cause: Cause = {};
  if (!isRunFolder(session))
    cause = {severity: 'info', cause: 'This logger keeps events only, and the original was not among the paths read.'};
  else if (eventNames(session.main.rows).includes('Stop'))
    cause = {cause: 'The session reached Stop, so the copy failed or was deleted.'};
  return [sighting('transcript-missing', '', evidence, cause)];
}

function missingSubagents(session: Session, counts: FacetContext['counts']): Sighting[] {
  if (!session.hasTranscript && !isRunFolder(session)) return [];
  const notCopied = {cause: 'It ended, so the copy at SubagentStop failed or was deleted, or the logger makes none.'};
  const known = session.subagents.flatMap((agent) => {
    const events = eventNames(agent.rows);
    // Compaction fires a SubagentStop for an agent that never has a file.
    const isOnlyStop = !agent.toolUseId && agent.rows.length === events.length && !events.includes('SubagentStart');
    if (agent.evidence !== 'events' || agent.isInternal || isOnlyStop || !agent.rows[0]) return [];
    const evidence = [evidenceAt(session.id, agent.id, agent.rows[0], `${agent.type} ${agent.id}`)];
    return sighting('subagent-missing', '', evidence, events.includes('SubagentStop') ? notCopied : {});
  });
  const isLogged = loggedTest(session);
  const gone = new Set(
    session.subagents.filter(({evidence, inheritedFrom}) => evidence === 'none' && !inheritedFrom).map(({id}) => id),
  );
  const unknown = threadsOf(session).flatMap(({id, rows}) =>
    rowsOfKind(rows, 'tool').flatMap((row) => {
      const {result, agentIds} = row.call;
      if (!result?.spawned || !agentIds.some((agentId) => gone.has(agentId))) return [];
      // A fork copies the call and not the subagent's file, and its own log begins later.
      if (!counts(row) || !isLogged(row)) return [];
      const evidence = [evidenceAt(session.id, id, row, result.spawned)];
      return sighting('subagent-missing', '', evidence, result.isReceipt ? {} : notCopied);
    }),
  );
  return [...known, ...unknown];
}

/** Where a session's event log and its transcripts disagree, agent by agent. */
export const gapSightings = (session: Session, counts: FacetContext['counts']): Sighting[] =>
  session.events.length === 0
    ? []
    : [...callGaps(session, counts), ...missingTranscript(session), ...missingSubagents(session, counts)];
