import {VOCABULARIES} from '../../formats/vocabularies.js';
import {oneLine} from '../../session/hooks/script-name.js';
import {type Row, type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';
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

/** What bears on the life of a session's Monitors. `exit` ends them all: the process ended, or a hook swept them away. */
export type MonitorStep = {readonly at: number} & (
  | Raise
  | {readonly kind: 'end'; readonly taskId: string; readonly isByAgent?: boolean}
  | {readonly kind: 'exit'}
  | {readonly kind: 'request'; readonly hook: string; readonly evidence: Evidence}
);

export type MonitorLog = {readonly startsByClear: boolean; readonly steps: readonly MonitorStep[]};

const DEFAULT_TIMEOUT_MS = 300_000;
const INBOX = /inbox|mail|queue|входящ/i;
const ENDED = /Monitor (?:timed out|expired|stopped)|stream ended/;
const ORDER = /\b(?:raise|start|launch|arm|run|call|use|create|invoke|set up)\b|подним|запус|вызов/i;
const SWEPT = /\b(?:swept|killed|stopped|terminated|reaped|cleaned up)\b|убит|остановлен|заверш[её]н|зачищен|снят/i;
const SWEPT_NONE = /\b(?:0|no|not|none|nothing)\b|(?:^|\s)(?:не|нет)\s/i;
const WATCHER = /monitor|watcher|poller|orphan|process|монитор|процесс/i;
const MOST_CHARACTERS = 1000;
const REFUSAL = /\b(?:not|never|don't)\b|(?:^|\s)не\s/i;

const sentencesOf = (text: string): string[] => text.split(/[.!?;]\s|\n/);

/** Whether injected text tells the agent to raise a lasting Monitor, rather than merely mentioning the tool. */
export const asksForMonitor = (text: string): boolean =>
  (/persistent|постоянн/i.test(text) || INBOX.test(text)) &&
  sentencesOf(text).some((sentence) => {
    const index = sentence.search(/\bMonitor\b|persistent monitor\b/);
    return (
      index >= 0 && (ORDER.test(sentence) || sentence.includes('Monitor(')) && !REFUSAL.test(sentence.slice(0, index))
    );
  });

/** Whether a hook's text reports that it ended the Monitors that were left running. */
const reportsSweep = (text: string): boolean =>
  sentencesOf(text).some((sentence) => SWEPT.test(sentence) && WATCHER.test(sentence) && !SWEPT_NONE.test(sentence));

function stepOfCall(sessionId: string, row: Row<'tool'>, at: number): MonitorStep | undefined {
  const {action, input, result} = row.call;
  if (!result || result.isError) return undefined;
  if (action.kind === 'task' && action.operation === 'stop')
    return {kind: 'end', at, taskId: action.taskId, isByAgent: true};
  if (action.kind !== 'monitor' || !action.command) return undefined;
  const command = oneLine(action.command.slice(0, MOST_CHARACTERS));
  return {
    kind: 'raise',
    at,
    command,
    taskId: result.taskId,
    expiresAt: action.isPersistent ? undefined : at + (Number(input['timeout_ms']) || DEFAULT_TIMEOUT_MS),
    isInbox: INBOX.test(`${command} ${action.description}`),
    evidence: evidenceAt(sessionId, undefined, row, command),
  };
}

function stepOf(sessionId: string, row: Row): MonitorStep | undefined {
  const {at = 0} = row;
  if (row.kind === 'tool') return stepOfCall(sessionId, row, at);
  if (row.kind === 'notice' && row.topic === 'task' && row.label) {
    const hasEnded =
      (row.status !== undefined && row.status !== 'running') || ENDED.test(row.text.slice(0, MOST_CHARACTERS));
    return hasEnded ? {kind: 'end', at, taskId: row.label} : undefined;
  }
  if (row.kind === 'hook' && row.run.event.startsWith('Session')) {
    const {stdout = '', stderr = '', message = ''} = row.run;
    const texts = [toldText(row.run), ...[stdout, stderr, message].map((text) => text.slice(0, MOST_CHARACTERS))];
    if (texts.some(reportsSweep)) return {kind: 'exit', at};
  }
  const name = row.kind === 'hook' ? row.run.name : row.kind === 'event' ? `${row.event.event}:${row.event.value}` : '';
  return /^SessionStart:(?:resume|startup)$|^SessionEnd:(?!clear$)/.test(name) ? {kind: 'exit', at} : undefined;
}

export function monitorLog(session: Session, runs: readonly SeenRun[], counts: FacetContext['counts']): MonitorLog {
  const {rows} = session.main;
  // A headless run ends with its answer, so it has no use for a lasting Monitor.
  const isHeadless = VOCABULARIES[session.client].isHeadless(session.entrypoint ?? '');
  const requests = new Map(
    (isHeadless ? [] : runs)
      .filter(({run}) => run.event === 'SessionStart' && asksForMonitor(toldText(run)))
      .map((seen) => [seen.run, seen]),
  );
  const hasMonitor = rows.some((row) => row.kind === 'tool' && row.call.action.kind === 'monitor');
  const isCleared = startsByClear(rows);
  // Only a session opened by /clear can have Monitors that it did not raise.
  if (!hasMonitor && !isCleared && requests.size === 0) return {startsByClear: false, steps: []};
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
        row.kind === 'tool' &&
        row.call.action.kind !== 'monitor' &&
        (row.call.result?.taskId ?? row.call.result?.spawned),
    ),
  );
  return {
    startsByClear: isCleared,
    steps: steps.filter((step) => step.kind !== 'end' || !otherTasks.has(step.taskId)),
  };
}
