import {type Entry} from '../../formats/entry.js';
import {type Row} from '../../session/model.js';

/** `waiting` is shown as "needs you": a permission, a question or a plan. */
export type SessionState = 'working' | 'waiting' | 'failed' | 'idle' | 'ended';

/** Where a thread stands, and the row that says so. */
export type Step = {readonly state: SessionState; readonly row?: Row; readonly at?: number};

export const asksUser = ({call: {action}}: Row<'tool'>): boolean =>
  action.kind === 'question' || (action.kind === 'plan' && action.operation === 'propose');

function stateAfter(row: Row): SessionState | undefined {
  if (row.kind === 'prompt' || row.kind === 'thinking') return 'working';
  if (row.kind === 'reply') return row.isInterim ? 'working' : 'idle';
  if (row.kind === 'tool') return row.call.result?.isRejected ? 'idle' : 'working';
  if (row.kind !== 'notice') return undefined;
  if (row.topic === 'error') return row.isRetried ? 'working' : 'failed';
  if (row.topic === 'peer') return 'working';
  return row.topic === 'interrupt' ? 'idle' : undefined;
}

/** Of the last calls, made side by side, the one that holds the others up. */
function openCall(rows: readonly Row[], lastIndex: number): Row<'tool'> | undefined {
  const open: Array<Row<'tool'>> = [];
  for (let index = lastIndex; index >= 0; index--) {
    const row = rows[index]!;
    if (row.kind !== 'tool' && stateAfter(row) && !(row.kind === 'prompt' && row.isQueued)) break;
    if (row.kind === 'tool' && !row.call.result && row.call.durationMs === undefined) open.unshift(row);
  }
  return open.find(asksUser) ?? open[0];
}

export function stepOfRows(rows: readonly Row[]): Step {
  const index = rows.findLastIndex(stateAfter);
  const last = rows[index];
  if (!last) return {state: 'idle'};
  const call = openCall(rows, index);
  if (call) return {state: asksUser(call) ? 'waiting' : 'working', row: call, at: call.call.startedAt ?? call.at};
  if (last.kind === 'tool') return {state: stateAfter(last)!, at: last.call.result?.at ?? last.at};
  return {
    state: stateAfter(last)!,
    row: last.kind === 'notice' && last.topic === 'error' ? last : undefined,
    at: last.at,
  };
}

const STATE_AFTER_EVENT = new Map<string, SessionState>([
  ['UserPromptSubmit', 'working'],
  ['PreToolUse', 'working'],
  ['PostToolUse', 'working'],
  ['PostToolUseFailure', 'working'],
  ['PermissionDenied', 'working'],
  ['ElicitationResult', 'working'],
  ['PermissionRequest', 'waiting'],
  ['Elicitation', 'waiting'],
  ['Notification:permission_prompt', 'waiting'],
  ['Notification:idle_prompt', 'idle'],
  ['SessionStart:startup', 'idle'],
  ['SessionStart:resume', 'idle'],
  ['Stop', 'idle'],
  ['Interrupt', 'idle'],
  ['StopFailure', 'failed'],
  ['SessionEnd', 'ended'],
]);

const stateAfterEvent = ({event, value}: Entry<'event'>): SessionState | undefined =>
  STATE_AFTER_EVENT.get(event) ?? STATE_AFTER_EVENT.get(`${event}:${value}`);

/** Loggers cut times to whole seconds. */
const LOGGER_ROUNDING_MS = 1000;

/** Hook events show what rows cannot, such as a permission prompt. The last one counts unless a row came after it. */
export function withLastEvent(step: Step, events: ReadonlyArray<Entry<'event'>>): Step {
  const event = events.findLast(stateAfterEvent);
  if (event?.at === undefined) return step;
  const latest = event.at + (event.at % 1000 === 0 ? LOGGER_ROUNDING_MS : 0);
  const state = stateAfterEvent(event)!;
  const saysLess = (step.state === 'waiting' && state === 'working') || (step.state === 'failed' && state === 'idle');
  if (latest < (step.at ?? 0) || state === step.state || saysLess) return step;
  return {state, row: state === 'waiting' ? step.row : undefined, at: event.at};
}
