import {type History} from '../history.js';
import {hooksReport} from '../hooks/hooks-report.js';
import {type Selection} from '../selection.js';
import {adviceFor} from './advice.js';
import {type ContextFindings, type ContextReport} from './findings.js';
import {hookWaits} from './hook-waits.js';
import {contextTotals} from './totals.js';
import {failedServers, unusedServers, unusedSkills, withFiles} from './unused.js';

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
