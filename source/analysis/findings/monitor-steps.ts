import {asString} from '../../base/files/json.js';
import {oneLine} from '../../session/hooks/script-name.js';
import {type Row, type Session} from '../../session/model.js';
import {OUTLINE_CHARACTERS} from '../../session/outline.js';
import {type FacetContext} from '../facets.js';
import {startsByClear} from '../hooks/moments.js';
import {evidenceAt, type Evidence} from './finding.js';
import {toldText, type SeenRun} from './run-checks.js';

export type Raise = {
  readonly kind: 'raise';
  readonly command: string;
  readonly taskId?: string;
  /** Absent on a persistent Monitor. */
  readonly expiresAt?: number;
  readonly isInbox: boolean;
  readonly evidence: Evidence;
};

/** What bears on the life of a session's Monitors. `exit` is the end of the process, and so of them all. */
export type MonitorStep = {readonly at: number} & (
  | Raise
  | {readonly kind: 'end'; readonly taskId: string}
  | {readonly kind: 'exit'}
  | {readonly kind: 'request'; readonly hook: string; readonly evidence: Evidence}
);

export type MonitorLog = {readonly startsByClear: boolean; readonly steps: readonly MonitorStep[]};

const DEFAULT_TIMEOUT_MS = 300_000;
const INBOX = /inbox|mail|queue|входящ/i;
const ENDED = /Monitor (?:timed out|expired|stopped)|stream ended/;
const ORDER = /\b(?:raise|start|launch|arm|run|call|use|create|invoke|set up)\b|подним|запус|вызов/i;
const REFUSAL = /\b(?:not|never|don't)\b|(?:^|\s)не\s/i;

/** Whether injected text tells the agent to raise a lasting Monitor, rather than merely mentioning the tool. */
export const asksForMonitor = (text: string): boolean =>
  (/persistent|постоянн/i.test(text) || INBOX.test(text)) &&
  text.split(/[.!?]\s|\n/).some((sentence) => {
    const index = sentence.search(/\bMonitor\b|persistent monitor\b/);
    return (
      index >= 0 && (ORDER.test(sentence) || sentence.includes('Monitor(')) && !REFUSAL.test(sentence.slice(0, index))
    );
  });

function stepOfCall(sessionId: string, row: Row<'tool'>, at: number): MonitorStep | undefined {
  const {name, input, result} = row.call;
  if (!result || result.isError) return undefined;
  const taskId = asString(input['task_id'] ?? input['shell_id']);
  if (taskId && (name === 'TaskStop' || name === 'KillShell')) return {kind: 'end', at, taskId};
  const command = name === 'Monitor' && oneLine(asString(input['command'])?.slice(0, OUTLINE_CHARACTERS.input) ?? '');
  if (!command) return undefined;
  return {
    kind: 'raise',
    at,
    command,
    taskId: result.taskId,
    expiresAt: input['persistent'] === true ? undefined : at + (Number(input['timeout_ms']) || DEFAULT_TIMEOUT_MS),
    isInbox: INBOX.test(`${command} ${asString(input['description'])?.slice(0, OUTLINE_CHARACTERS.input)}`),
    evidence: evidenceAt(sessionId, undefined, row, command),
  };
}

function stepOf(sessionId: string, row: Row): MonitorStep | undefined {
  const {at = 0} = row;
  if (row.kind === 'tool') return stepOfCall(sessionId, row, at);
  if (row.kind === 'notice' && row.topic === 'task' && row.label) {
    const hasEnded =
      (row.status !== undefined && row.status !== 'running') || ENDED.test(row.text.slice(0, OUTLINE_CHARACTERS.other));
    return hasEnded ? {kind: 'end', at, taskId: row.label} : undefined;
  }
  const name = row.kind === 'hook' ? row.run.name : row.kind === 'event' ? `${row.event.event}:${row.event.value}` : '';
  return /^SessionStart:(?:resume|startup)$|^SessionEnd:(?!clear$)/.test(name) ? {kind: 'exit', at} : undefined;
}

export function monitorLog(session: Session, runs: readonly SeenRun[], counts: FacetContext['counts']): MonitorLog {
  const {rows} = session.main;
  const requests = new Map(
    runs
      .filter(({run}) => run.event === 'SessionStart' && asksForMonitor(toldText(run)))
      .map((seen) => [seen.run, seen]),
  );
  // A request that the model has not yet answered has not been passed over.
  const lastAnswer = rows.findLastIndex(({kind}) => kind === 'reply' || kind === 'tool');
  const steps = rows.flatMap((row, index): MonitorStep[] => {
    const step = counts(row) ? stepOf(session.id, row) : undefined;
    const request = row.kind === 'hook' && index < lastAnswer ? requests.get(row.run) : undefined;
    const asked =
      request &&
      ({
        kind: 'request',
        at: row.at ?? 0,
        hook: request.title,
        evidence: request.evidence(request.run.context),
      } as const);
    return [step, asked].filter((found) => found !== undefined);
  });
  const otherTasks = new Set(
    rows.map(
      (row) =>
        row.kind === 'tool' && row.call.name !== 'Monitor' && (row.call.result?.taskId ?? row.call.result?.spawned),
    ),
  );
  return {
    startsByClear: startsByClear(rows),
    steps: steps.filter((step) => step.kind !== 'end' || !otherTasks.has(step.taskId)),
  };
}
