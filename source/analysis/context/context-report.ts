import {type History} from '../history.js';
import {hooksReport} from '../hooks/hooks-report.js';
import {type Selection} from '../selection.js';
import {adviceFor, type Advice} from './advice.js';
import {hookWaits, type HookWait} from './hook-waits.js';
import {contextTotals, type ContextOfSession, type ContextTotals} from './totals.js';
import {failedServers, unusedServers, unusedSkills, withFiles, type FailedServer, type Unused} from './unused.js';

export type ContextFindings = ContextTotals & {
  /** The sessions that made a request. */
  readonly sessions: readonly ContextOfSession[];
  /** Dearest first. */
  readonly unused: readonly Unused[];
  readonly failedServers: readonly FailedServer[];
  readonly hooks: readonly HookWait[];
};

export type ContextReport = ContextFindings & {readonly advice: readonly Advice[]};

/** What filled the contexts of the selected sessions, what that cost, and what could go. */
export async function contextReport(history: History, selection?: Selection): Promise<ContextReport> {
  const sessions = await history.facet('context', selection);
  const totals = contextTotals(sessions);
  const findings: ContextFindings = {
    ...totals,
    sessions: sessions.filter(({value}) => value.parts.length > 0),
    unused: [...unusedServers(sessions, totals.parts), ...(await withFiles(unusedSkills(sessions), history))].sort(
      (a, b) => b.costUsd - a.costUsd,
    ),
    failedServers: failedServers(sessions),
    hooks: hookWaits((await hooksReport(history, selection, false)).rows),
  };
  return {...findings, advice: await adviceFor(findings)};
}
