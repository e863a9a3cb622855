import {sumOf} from '../../base/collections.js';
import {type Client, type Source} from '../../formats/entry.js';
import {type PartKind} from '../../formats/sent.js';
import {sumSpends, type Spend} from '../../session/usage.js';
import {type SessionFacet} from '../history.js';
import {type Placed} from '../selection.js';
import {type RebuildCause} from './rebuilds.js';

export type ContextOfSession = SessionFacet<'context'> & Omit<Placed, 'id'>;

/** One session's share of a figure. */
export type Occurrence = {
  readonly session: ContextOfSession;
  readonly costUsd?: number;
  readonly source?: Pick<Source, 'file' | 'line'>;
};

/** The pieces of one kind and name, across sessions. */
export type TotalPart = {
  readonly kind: PartKind;
  readonly name: string;
  /** Added to contexts, however many requests then carried them. */
  tokens: number;
  costUsd: number;
  pieces: number;
  readonly occurrences: Array<Required<Occurrence>>;
};

export type RebuildTotal = {
  readonly cause: RebuildCause;
  count: number;
  tokens: number;
  costUsd: number;
  readonly occurrences: Occurrence[];
};

export type Approval = {
  readonly client?: Client;
  readonly tool: string;
  readonly command: string | null;
  approved: number;
  rejected: number;
  waitMs: number;
  readonly occurrences: Occurrence[];
};

export type ContextTotals = {
  readonly spend: Spend;
  /** Dearest first. With the output and what is not itemised, they add up to the spend. */
  readonly parts: readonly TotalPart[];
  readonly outputUsd: number;
  readonly notItemisedUsd: number;
  readonly rebuilds: readonly RebuildTotal[];
  /** Most often approved first. */
  readonly approvals: readonly Approval[];
};

export const occurrencesIn = (sessions: readonly ContextOfSession[]): Occurrence[] =>
  sessions.map((session) => ({session}));

export const dearestFirst = (a: {readonly costUsd: number}, b: {readonly costUsd: number}): number =>
  b.costUsd - a.costUsd;

function totalParts(sessions: readonly ContextOfSession[]): TotalPart[] {
  const byKind = new Map<PartKind, Map<string, TotalPart>>();
  for (const session of sessions) {
    for (const [kind, name, tokens, costUsd, pieces, file, line] of session.value.parts) {
      const byName = byKind.getOrInsertComputed(kind, () => new Map<string, TotalPart>());
      const part = byName.getOrInsertComputed(name, () => ({
        kind,
        name,
        tokens: 0,
        costUsd: 0,
        pieces: 0,
        occurrences: [],
      }));
      part.tokens += tokens;
      part.costUsd += costUsd;
      part.pieces += pieces;
      part.occurrences.push({session, costUsd, source: {file: session.value.files[file]!, line}});
    }
  }
  return [...byKind.values()]
    .flatMap((byName) => [...byName.values()])
    .sort((a, b) => dearestFirst(a, b) || b.tokens - a.tokens);
}

export function contextTotals(sessions: readonly ContextOfSession[]): ContextTotals {
  const rebuilds = new Map<RebuildCause, RebuildTotal>();
  const approvals = new Map<string, Approval>();
  for (const session of sessions) {
    const {value, client} = session;
    for (const [cause, count, tokens, costUsd] of value.rebuilds) {
      const total = rebuilds.getOrInsertComputed(cause, () => ({
        cause,
        count: 0,
        tokens: 0,
        costUsd: 0,
        occurrences: [],
      }));
      total.occurrences.push({session, costUsd});
      total.count += count;
      total.tokens += tokens;
      total.costUsd += costUsd;
    }
    for (const [tool, command, approved, rejected, waitMs] of value.approvals) {
      const total = approvals.getOrInsertComputed(`${tool} ${command}`, () => ({
        client,
        tool,
        command,
        approved: 0,
        rejected: 0,
        waitMs: 0,
        occurrences: [],
      }));
      total.occurrences.push({session});
      total.approved += approved;
      total.rejected += rejected;
      total.waitMs += waitMs;
    }
  }
  const parts = totalParts(sessions);
  const spend = sumSpends(sessions.map(({value}) => value.spend));
  const notItemisedUsd = sumOf(sessions, ({value}) => value.notItemisedUsd);
  return {
    spend,
    parts,
    outputUsd: Math.max(0, (spend.costUsd ?? 0) - notItemisedUsd - sumOf(parts, ({costUsd}) => costUsd)),
    notItemisedUsd,
    rebuilds: [...rebuilds.values()].sort(dearestFirst),
    approvals: [...approvals.values()].sort((a, b) => b.approved - a.approved || b.waitMs - a.waitMs),
  };
}
