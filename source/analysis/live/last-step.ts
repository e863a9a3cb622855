import {truncate} from '../../base/text/terminal-text.js';
import {VOCABULARIES} from '../../formats/vocabularies.js';
import {callRowsOf, threadsOf, type Row, type Session, type Subagent} from '../../session/model.js';
import {responsesOf} from '../../session/usage.js';
import {rowSummary} from '../reading/row-summary.js';
import {stepOfRows, withLastEvent, type SessionState, type Step} from './thread-step.js';

/** Where a session's log leaves off. It does not depend on the clock, so it can be kept with the session's summary. */
export type LastStep = {
  readonly state: SessionState;
  /** The open call, the question or the error, as one safe line. */
  readonly activity?: string;
  readonly at?: number;
  /** The types of the subagents that have not finished. */
  readonly subagents?: readonly string[];
  /** The size of the main thread's last request. */
  readonly contextTokens?: number;
  /** The client's version, which decides whether it reports its own state. */
  readonly version?: string;
};

const LONGEST_ACTIVITY = 200;
/** A subagent that has been silent for this long before the session's last record was stopped without a word. */
const SUBAGENT_SILENCE_MS = 30 * 60_000;

type SubagentStep = Step & {readonly agent: Subagent};

function unfinishedSubagents(session: Session): SubagentStep[] {
  const busy = session.subagents
    .map((agent) => ({...stepOfRows(agent.rows), agent}))
    .filter(({agent, state}) => !agent.isInternal && (state === 'working' || state === 'waiting'))
    .filter(({at = 0}) => (session.endedAt ?? 0) - at < SUBAGENT_SILENCE_MS);
  if (busy.length === 0) return busy;
  const calls = threadsOf(session).flatMap(({rows}) => callRowsOf(rows));
  const returnedAt = new Map(calls.map(({call}) => [call.id, call.result?.at]));
  // A background subagent goes on after its call has returned.
  return busy.filter(({agent, at = 0}) => at >= (returnedAt.get(agent.toolUseId ?? '') ?? 0));
}

function describe(row: Row, session: Session): string {
  const {label, text} = rowSummary(row, session);
  return row.kind === 'tool' ? `${label} ${text}`.trim() : text;
}

function contextTokensOf({usage}: Session): number | undefined {
  const charge = responsesOf(usage).findLast(({agent, charges}) => !agent && charges.length > 0)?.charges[0];
  return charge && charge.input + charge.cacheRead + charge.cacheWrite;
}

export function lastStepOf(session: Session): LastStep {
  if (session.hasExited) return {state: 'ended'};
  const subagents = unfinishedSubagents(session);
  const main = stepOfRows(session.main.rows);
  const isDelegating = main.state === 'idle' || (main.row?.kind === 'tool' && main.row.call.agentIds.length > 0);
  const inner = isDelegating ? (subagents.findLast(({row}) => row) ?? subagents.at(-1)) : undefined;
  const {state, row, at} = withLastEvent(inner ? {...inner, row: inner.row ?? main.row} : main, session.events);
  // A headless run has no user to wait for: it exits when its turn is over.
  const isOver = state === 'idle' && VOCABULARIES[session.client].isHeadless(session.entrypoint ?? '');
  if (state === 'ended' || isOver) return {state: 'ended'};
  const owner = row && row === inner?.row ? ` (in ${inner.agent.type})` : '';
  return {
    state,
    activity: row && truncate(describe(row, session), LONGEST_ACTIVITY) + owner,
    at,
    subagents: subagents.length > 0 ? subagents.map(({agent}) => agent.type) : undefined,
    contextTokens: contextTokensOf(session),
    version: session.version,
  };
}
