import {formatCost, formatCount} from '../../base/text/format.js';
import {tokenTotal} from '../../formats/charge.js';
import {partialReason, type Spend} from '../../session/usage.js';

const SMALLEST_SHOWN_USD = 0.005;

/** What a reader must know about a cost, a sentence each. */
export function costNotes(total: Spend, notItemised?: Spend, isFork = false): string[] {
  const tokens = notItemised ? tokenTotal(notItemised.tokens) : 0;
  const amount = notItemised?.costUsd
    ? `${formatCost(notItemised)} (${formatCount(tokens)} tokens)`
    : `${formatCount(tokens)} tokens`;
  return [
    ...(tokens > 0 || (notItemised?.costUsd ?? 0) >= SMALLEST_SHOWN_USD
      ? [
          `${amount} is not itemised: only the client's own totals have it${isFork ? ", and a fork's start from its parent's" : ''}.`,
        ]
      : []),
    ...(total.isPartial ? [`The real cost is higher (+): ${partialReason(total)}.`] : []),
  ];
}

export const spendJson = ({tokens, costUsd, isPartial, gaps = []}: Spend): Record<string, unknown> => ({
  tokens,
  costUsd,
  costIsPartial: isPartial,
  costGaps: gaps,
});
