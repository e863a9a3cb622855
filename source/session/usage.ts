import {tokenTotal, type Charge, type Tokens} from '../formats/charge.js';
import {type Source} from '../formats/entry.js';
import {priceOf} from '../formats/prices/price.js';

export {tokenTotal};

/** Why a cost is known to be too low. */
const COST_GAPS = {
  'unpriced-model': 'a model has no price',
  'missing-subagent': "a subagent's transcript is missing",
  'unfinished-output': 'some output counts were never finished',
} as const;

export type CostGap = keyof typeof COST_GAPS;

/** The final token counts of one API response, or spending that no logged response accounts for. */
export type Usage = {
  /** Unique in the session, and the same in a fork's copy. */
  readonly messageId: string;
  /** `remainder` is what the client's own total holds beyond the responses. `missing` stands for a lost transcript. */
  readonly form: 'response' | 'remainder' | 'missing';
  readonly charges: readonly Charge[];
  readonly gap?: CostGap;
  readonly at?: number;
  readonly agent?: string;
  readonly source: Source;
  /** Where in that file the response's first record is, when it is not the one with the final counts. */
  readonly startOffset?: number;
};

export const responsesOf = (usage: readonly Usage[]): Usage[] => usage.filter(({form}) => form === 'response');

export type Spend = {
  readonly tokens: Tokens;
  /** Null when nothing could be priced. */
  readonly costUsd: number | null;
  /** The real cost is known to be higher. */
  readonly isPartial: boolean;
  /** Why it is partial. */
  readonly gaps?: readonly CostGap[];
};

const NO_TOKENS: Tokens = {input: 0, output: 0, cacheRead: 0, cacheWrite: 0};

export function sumSpends(spends: Iterable<Spend>): Spend {
  const tokens = {...NO_TOKENS};
  let costUsd: number | null = null;
  let isPartial = false;
  let gaps: CostGap[] | undefined;
  for (const spend of spends) {
    tokens.input += spend.tokens.input;
    tokens.output += spend.tokens.output;
    tokens.cacheRead += spend.tokens.cacheRead;
    tokens.cacheWrite += spend.tokens.cacheWrite;
    if (spend.costUsd !== null) costUsd = (costUsd ?? 0) + spend.costUsd;
    isPartial ||= spend.isPartial;
    if (spend.gaps) for (const gap of spend.gaps) if (!gaps?.includes(gap)) (gaps ??= []).push(gap);
  }
  // Rounded far below a cent, so that a total does not depend on the order of its parts.
  const sum = {tokens, costUsd: costUsd && Math.round(costUsd * 1e10) / 1e10, isPartial};
  return gaps ? {...sum, gaps: gaps.sort()} : sum;
}

export const gapSpend = (gap: CostGap, tokens = NO_TOKENS): Spend => ({
  tokens,
  costUsd: null,
  isPartial: true,
  gaps: [gap],
});

export function spendOfCharge(charge: Charge, at?: number): Spend {
  const costUsd = priceOf(charge, at);
  const isUnpriced = costUsd === null && tokenTotal(charge) > 0;
  return isUnpriced ? gapSpend('unpriced-model', charge) : {tokens: charge, costUsd, isPartial: false};
}

export function spendOf(usage: readonly Usage[]): Spend {
  const spends: Spend[] = [];
  for (const {charges, at, gap} of usage) {
    for (const charge of charges) spends.push(spendOfCharge(charge, at));
    if (gap) spends.push(gapSpend(gap));
  }
  return sumSpends(spends);
}

export const notItemisedSpend = (usage: readonly Usage[]): Spend =>
  spendOf(usage.filter(({form}) => form === 'remainder'));

/** Why a cost is too low, as a phrase; empty when it is not. */
export const partialReason = ({gaps = []}: Pick<Spend, 'gaps'>): string => gaps.map((gap) => COST_GAPS[gap]).join('; ');
