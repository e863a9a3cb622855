import {getOrAdd} from '../../base/collections.js';
import {type Charge} from '../charge.js';

export const PRICES_DATE = '2026-10';

/** USD per million tokens. A cache write costs 1.25 times the input price, or twice when it is kept for an hour. */
type Price = {
  readonly input: number;
  readonly cacheRead: number;
  readonly output: number;
  readonly hasFastMode?: boolean;
  /** Every rate is five times as much for a prompt longer than this. */
  readonly longPromptTokens?: number;
};

/** By family and version. A model that is not listed is unpriced, never guessed. */
const PRICES: ReadonlyArray<readonly [RegExp, Price]> = [
  [/^(?:fable|mythos) 5\.1$/, {input: 10, cacheRead: 0.25, output: 50}],
  [/^(?:fable|mythos) 5$/, {input: 10, cacheRead: 1, output: 50}],
  [/^opus 5\.5$/, {input: 4, cacheRead: 0.2, output: 20, hasFastMode: true}],
  [/^opus (?:4\.8|5)$/, {input: 5, cacheRead: 0.5, output: 25, hasFastMode: true}],
  [/^opus 4\.[5-7]$/, {input: 5, cacheRead: 0.5, output: 25}],
  [/^opus (?:3|4|4\.1)$/, {input: 15, cacheRead: 1.5, output: 75}],
  [/^sonnet 5\.5$/, {input: 2, cacheRead: 0.1, output: 10}],
  [/^sonnet 5$/, {input: 2, cacheRead: 0.2, output: 10}],
  [/^sonnet (?:3(?:\.\d)?|4(?:\.[1-6])?)$/, {input: 3, cacheRead: 0.3, output: 15}],
  [/^haiku 5\.5$/, {input: 0.1, cacheRead: 0.01, output: 0.5, longPromptTokens: 100_000}],
  [/^haiku 4\.5$/, {input: 1, cacheRead: 0.1, output: 5}],
  [/^haiku 3\.5$/, {input: 0.8, cacheRead: 0.08, output: 4}],
];

const WEB_SEARCH_USD = 0.01;

/** `claude-opus-4-1-20250805`, `claude-3-5-haiku-latest` and a cloud provider's form of either give `opus 4.1` and so on. */
export function modelName(model: string): string {
  const found = /claude-(?:(\d)(?:[-.](\d))?-)?([a-z]+)(?:-(\d)(?:[-.](\d\d?))?(?!\d))?/.exec(model);
  const major = found?.[1] ?? found?.[4];
  if (!found || !major) return model;
  const minor = found[2] ?? found[5] ?? '0';
  return `${found[3]} ${major}${minor === '0' ? '' : `.${minor}`}`;
}

const pricesByModel = new Map<string, Price | null>();

export function priceOf(charge: Charge): number | null {
  const {model, input, output, cacheRead, cacheWrite} = charge;
  const price = getOrAdd(pricesByModel, model, () => PRICES.find(([name]) => name.test(modelName(model)))?.[1] ?? null);
  if (!price) return null;
  const hour = Math.min(charge.cacheWriteHour ?? 0, cacheWrite);
  const perMillion =
    (input + (cacheWrite - hour) * 1.25 + hour * 2) * price.input + cacheRead * price.cacheRead + output * price.output;
  const factor =
    (charge.isFast && price.hasFastMode ? 2 : 1) *
    (charge.isUsOnly ? 1.1 : 1) *
    (input + cacheRead + cacheWrite > (price.longPromptTokens ?? Infinity) ? 5 : 1);
  return (perMillion * factor) / 1e6 + (charge.webSearches ?? 0) * WEB_SEARCH_USD;
}
