import {sumOf} from '../../base/collections.js';
import {projectPath} from '../../base/project-path.js';
import {type PartKind} from '../../formats/sent.js';
import {type Session, type Thread} from '../../session/model.js';
import {spendOf, type Spend, type Usage} from '../../session/usage.js';
import {rowSummary} from '../reading/row-summary.js';
import {REPLIES, type Piece} from './pieces.js';
import {type Rebuild} from './rebuilds.js';
import {stepsOf} from './steps.js';
import {ContextTrace} from './trace.js';
import {type Holding} from './window.js';

/** The pieces of one kind and name. */
export type Part = {
  readonly kind: PartKind;
  readonly name: string;
  readonly tokens: number;
  /** Writing it to the cache, and carrying it in every request so far. */
  readonly costUsd: number;
  /** Largest first. */
  readonly holdings: readonly Holding[];
};

export type ContextRequest = {
  readonly usage: Usage;
  readonly tokens: number;
  /** Tokens of each kind, in the order of `PART_KINDS`. */
  readonly byKind: readonly number[];
  readonly followsCompaction: boolean;
  /** The largest of the pieces that it was the first to carry. */
  readonly largest?: Piece;
};

/** A thread's context at one request, and the requests that led there. */
export type ThreadContext = {
  readonly tokens: number;
  /** Largest first. */
  readonly parts: readonly Part[];
  /** What the pieces that have left the context cost. */
  readonly droppedUsd: number;
  /** What the responses cost beyond their context: output, web searches and advisors. */
  readonly outputUsd: number;
  /** Of these requests. It is the sum of the parts, the dropped pieces and the output. */
  readonly spend: Spend;
  readonly requests: readonly ContextRequest[];
  readonly rebuilds: readonly Rebuild[];
};

/** Within one session, each call, prompt and file stands by itself. */
export function pieceName({kind, name, item, row}: Piece, session: Session): string {
  if (kind === 'instructions') return projectPath(name, session.project);
  if (name === REPLIES) return `${name} of turn ${row!.turn}`;
  if (kind === 'result' && item) return `${projectPath(item, session.project)} (${name})`;
  if (!row || (kind !== 'result' && row.kind !== 'prompt')) return name;
  // A script's own row only counts its calls.
  const inner = row.kind === 'tool' ? (row.call.inner ?? []) : [];
  const {label, text} = rowSummary(inner[0] ?? row, session);
  if (inner.length > 1) return `${label} ${text} (and ${inner.length - 1} more)`;
  return kind === 'result' ? `${label} ${text}`.trim() : text;
}

const largestFirst = (a: {tokens: number}, b: {tokens: number}): number => b.tokens - a.tokens;

/** At the thread's last request, or after its first `count`. */
export function threadContext(session: Session, thread: Thread, count = Infinity): ThreadContext {
  const steps = stepsOf(session).get(thread.id)?.slice(0, count) ?? [];
  const trace = new ContextTrace();
  const {window, rebuilds} = trace;
  const requests = steps.map((step): ContextRequest => {
    const known = window.holdings.length;
    trace.take(step);
    const largest = window.holdings.slice(known).sort((a, b) => b.added - a.added)[0]?.piece;
    const {usage, followsCompaction = false} = step;
    return {usage, tokens: window.tokens, byKind: [...window.byKind], followsCompaction, largest};
  });
  window.settle();
  const held = window.holdings.filter(({tokens}) => tokens > 0).sort(largestFirst);
  const named = Map.groupBy(held, ({piece}) => `${piece.kind} ${pieceName(piece, session)}`);
  const parts = [...named].map(([key, holdings]): Part => {
    const {kind} = holdings[0]!.piece;
    const [tokens, costUsd] = [sumOf(holdings, (one) => one.tokens), sumOf(holdings, (one) => one.costUsd)];
    return {kind, name: key.slice(kind.length + 1), tokens, costUsd, holdings};
  });
  const spend = spendOf(steps.map(({usage}) => usage));
  const droppedUsd = sumOf(window.holdings, ({tokens, costUsd}) => (tokens > 0 ? 0 : costUsd));
  const outputUsd = Math.max(0, (spend.costUsd ?? 0) - droppedUsd - sumOf(parts, ({costUsd}) => costUsd));
  return {tokens: window.tokens, parts: parts.sort(largestFirst), droppedUsd, outputUsd, spend, requests, rebuilds};
}
