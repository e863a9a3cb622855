import {sumOf} from '../../base/collections.js';
import {isoTime} from '../../base/time.js';
import {type Source} from '../../formats/entry.js';
import {type Session} from '../../session/model.js';
import {notItemisedSpend, spendOf} from '../../session/usage.js';
import {type ContextReport} from './findings.js';
import {type ThreadContext} from './thread-context.js';

type Json = Record<string, unknown>;

const DROPPED = 'no longer in the context';

const usd = (cost: number): number => Math.round(cost * 1e8) / 1e8;
const sourceJson = ({file, line}: Pick<Source, 'file' | 'line'>): Json => ({file, line});

export function threadContextJson(context: ThreadContext, session: Session): Json {
  const {tokens, parts, droppedUsd, outputUsd, spend, requests, rebuilds} = context;
  const priced = (cost: number): number | null => (spend.costUsd === null ? null : usd(cost));
  const whole = spendOf(session.usage);
  const notItemised = notItemisedSpend(session.usage).costUsd ?? 0;
  const dropped = {
    kind: 'other',
    name: DROPPED,
    tokens: 0,
    costUsd: usd(droppedUsd),
    source: sourceJson(requests[0]?.usage.source ?? {file: '', line: 0}),
  };
  return {
    tokens,
    parts: [
      ...parts.map(({kind, name, tokens: size, costUsd, holdings}) => ({
        kind,
        name,
        tokens: size,
        costUsd: priced(costUsd),
        source: sourceJson(holdings[0]!.piece.source),
      })),
      ...(droppedUsd > 0 ? [dropped] : []),
    ],
    requests: requests.length,
    outputCostUsd: priced(outputUsd),
    otherThreadsCostUsd: priced(Math.max(0, (whole.costUsd ?? 0) - notItemised - (spend.costUsd ?? 0))),
    notItemisedCostUsd: usd(notItemised),
    sessionCostUsd: whole.costUsd,
    costIsPartial: whole.isPartial,
    rebuilds: rebuilds.map(({usage, tokens: size, costUsd, cause, detail}) => ({
      at: isoTime(usage.at),
      tokens: size,
      costUsd: priced(costUsd),
      cause,
      detail,
      source: sourceJson(usage.source),
    })),
  };
}

export const contextReportJson = (report: ContextReport): Json => ({
  sessions: report.sessions.length,
  tokens: sumOf(report.parts, ({tokens}) => tokens),
  parts: report.parts.map(({kind, name, tokens, costUsd, occurrences}) => ({
    kind,
    name,
    tokens,
    costUsd: usd(costUsd),
    sessions: occurrences.length,
    source: sourceJson(occurrences.reduce((a, b) => (b.costUsd > a.costUsd ? b : a)).source),
  })),
  outputCostUsd: usd(report.outputUsd),
  notItemisedCostUsd: usd(report.notItemisedUsd),
  costUsd: report.spend.costUsd,
  costIsPartial: report.spend.isPartial,
  rebuilds: report.rebuilds.map(({cause, count, tokens, costUsd}) => ({cause, count, tokens, costUsd: usd(costUsd)})),
  unused: report.unused.map(({kind, name, costUsd, sessions, isRemovable}) => ({
    kind,
    name,
    costUsd: usd(costUsd),
    sessions: sessions.length,
    isRemovable,
  })),
  failedServers: report.failedServers,
  hookWaits: report.hooks
    .filter(({waitMs}) => waitMs > 0)
    .map(({name, event, waitMs, timedRuns}) => ({name, event, waitMs, timedRuns})),
  approvals: report.approvals.map(({tool, command, approved, rejected, waitMs}) => ({
    tool,
    command,
    approved,
    rejected,
    waitMs,
  })),
  advice: report.advice.map(({kind, name, evidence, change, costUsd, waitMs}) => ({
    kind,
    name,
    evidence,
    change,
    costUsd: costUsd === undefined ? null : usd(costUsd),
    waitMs: waitMs ?? null,
  })),
});
