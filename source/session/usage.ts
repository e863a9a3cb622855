import {sumOf} from '../base/collections.js';
import {type Charge, type Tokens} from '../formats/charge.js';
import {priceOf} from '../formats/claude/prices.js';
import {sourceOf, type Entry, type Source} from '../formats/entry.js';

/** The final token counts of one API response. */
export type Usage = {
  readonly messageId: string;
  readonly charges: readonly Charge[];
  readonly at?: number;
  readonly agent?: string;
  readonly source: Source;
};

export const tokenTotal = ({input, output, cacheRead, cacheWrite}: Tokens): number =>
  input + output + cacheRead + cacheWrite;

/** One usage per response: its records repeat the counts, or grow toward the final ones. */
export function largestPerMessage<Item extends Pick<Usage, 'messageId' | 'charges' | 'agent'>>(
  items: Iterable<Item>,
): Item[] {
  const largest = new Map<unknown, Item>();
  for (const item of items) {
    const known = largest.get(item.messageId);
    const lead = known ? sumOf(item.charges, tokenTotal) - sumOf(known.charges, tokenTotal) : 1;
    // A forked subagent repeats responses that the main thread paid for.
    if (lead > 0 || (lead === 0 && known?.agent && !item.agent)) largest.set(item.messageId || item, item);
  }
  return [...largest.values()];
}

export const usageOf = (entries: ReadonlyArray<Entry<'usage'>>): Usage[] =>
  largestPerMessage(entries).map((entry) => ({
    messageId: entry.messageId,
    charges: entry.charges,
    at: entry.at,
    agent: entry.agent,
    source: sourceOf(entry),
  }));

export type Spend = {
  readonly tokens: Tokens;
  /** An estimate; null when nothing could be priced. */
  readonly costUsd: number | null;
  /** Some tokens belong to a model that the price table lacks. */
  readonly isPartial: boolean;
};

export function sumSpends(spends: Iterable<Spend>): Spend {
  const tokens = {input: 0, output: 0, cacheRead: 0, cacheWrite: 0};
  let costUsd: number | null = null;
  let isPartial = false;
  for (const spend of spends) {
    tokens.input += spend.tokens.input;
    tokens.output += spend.tokens.output;
    tokens.cacheRead += spend.tokens.cacheRead;
    tokens.cacheWrite += spend.tokens.cacheWrite;
    if (spend.costUsd !== null) costUsd = (costUsd ?? 0) + spend.costUsd;
    isPartial ||= spend.isPartial;
  }
  // Rounded far below a cent, so that a total does not depend on the order of its parts.
  return {tokens, costUsd: costUsd && Math.round(costUsd * 1e10) / 1e10, isPartial};
}

export function spendOfCharge(charge: Charge): Spend {
  const costUsd = priceOf(charge);
  return {tokens: charge, costUsd, isPartial: costUsd === null && tokenTotal(charge) > 0};
}

export const spendOf = (usage: readonly Usage[]): Spend =>
  sumSpends(usage.flatMap(({charges}) => charges.map(spendOfCharge)));
