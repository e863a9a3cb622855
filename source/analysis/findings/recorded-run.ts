import {changesOf} from '../../formats/action.js';
import {callRowsOf, rowsOfKind, threadsOf, type Row, type Session, type Subagent} from '../../session/model.js';
import {hookRulesOf} from '../hooks/matcher.js';
import {evidenceAt, type Evidence} from './finding.js';

export type AgentCounts = {
  readonly agentId?: string;
  /** `main`, or the subagent's type. */
  readonly agent: string;
  /** Calls that the event log tells of. */
  readonly events: number;
  /** Calls in the transcript; null when there is none. */
  readonly calls: number | null;
};

/** A session that has an event log. */
export type RecordedRun = {
  readonly sessionId: string;
  readonly title: string;
  readonly startedAt?: number;
  readonly agents: readonly AgentCounts[];
  /** The plan that the session wrote, and the call that did. */
  readonly plan?: {readonly runId: string; readonly file: string; readonly written: Evidence};
};

export const hasTranscript = (session: Session, agent: Subagent | undefined): boolean =>
  agent ? agent.evidence === 'transcript' || agent.evidence === 'progress' : session.hasTranscript;

/**
 * The calls on which the events and the transcript should agree. That leaves out those that fire no hook, and those
 * that a transcript dropped when it was cut back to a compaction's summary.
 */
export function hookedCalls({client}: Session, rows: readonly Row[]): Array<Row<'tool'>> {
  const {toolName} = hookRulesOf(client);
  const firstCopied = rows.findIndex((row) => row.kind === 'tool' && row.call.isInTranscript);
  const start = rows.findLastIndex(
    ({kind}, index) => kind === 'compaction' && (firstCopied < 0 || index < firstCopied),
  );
  // A script's calls are logged only when they end well, or are read from its code and may never have run.
  const isCertain = ({call, children}: Row<'tool'>): boolean =>
    call.isInTranscript && (children.length > 0 || call.result?.exitCode !== undefined);
  return rowsOfKind(rows.slice(start + 1), 'tool')
    .flatMap((row) => [row, ...(row.call.inner?.filter(isCertain) ?? [])])
    .filter(({call}) => toolName(call) !== undefined);
}

/** Some loggers take PostToolUse only; where a log has PreToolUse at all, every call should have one. */
export function loggedTest({events}: Session): (row: Row<'tool'>) => boolean {
  const wanted = events.some(({event}) => event === 'PreToolUse') ? 'PreToolUse' : 'PostToolUse';
  return ({children, call}) =>
    !call.isInTranscript || rowsOfKind(children, 'event').some(({event}) => event.event.startsWith(wanted));
}

function planOf(session: Session): RecordedRun['plan'] {
  for (const {id, rows} of threadsOf(session)) {
    for (const row of callRowsOf(rows)) {
      const written = changesOf(row.call.action).find(({operation}) => operation === 'write');
      const file = (!row.call.result?.isError && written?.path) || '';
      const runId = /(?:^|[\\/])plans[\\/]([^\\/]+)\.html$/.exec(file)?.[1];
      if (runId) return {runId, file, written: evidenceAt(session.id, id, row)};
    }
  }
  return undefined;
}

export function recordedRun(session: Session): RecordedRun | undefined {
  if (session.events.length === 0) return undefined;
  const isLogged = loggedTest(session);
  const agents = [undefined, ...session.subagents].flatMap((agent) => {
    const calls = hookedCalls(session, (agent ?? session.main).rows);
    if (agent && calls.length === 0) return [];
    // Input that a tool rejects fires no hook, so it is left out of both counts.
    const valid = calls.filter(
      (row) => row.call.isInTranscript && (row.call.result?.refusal !== 'invalid' || isLogged(row)),
    );
    const events = calls.filter(isLogged).length;
    return {
      agentId: agent?.id,
      agent: agent?.type ?? 'main',
      events,
      calls: hasTranscript(session, agent) ? valid.length : null,
    };
  });
  return {sessionId: session.id, title: session.title, startedAt: session.startedAt, agents, plan: planOf(session)};
}
