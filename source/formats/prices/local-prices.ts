import {type ModelPrice} from '@pydantic/genai-prices';
import {type PriceList} from './price-list.js';

const claude = (input: number, cacheRead: number, output: number): ModelPrice => ({
  input_mtok: input,
  cache_write_mtok: input * 1.25,
  cache_write_1h_mtok: input * 2,
  cache_read_mtok: cacheRead,
  output_mtok: output,
  web_searches_kcount: 10,
});

function gpt(input: number, cacheRead: number, output: number): ModelPrice {
  const tiered = (base: number, factor: number): ModelPrice[string] => ({
    base,
    tiers: [{start: 272_000, price: base * factor}],
  });
  return {
    input_mtok: tiered(input, 2),
    cache_write_mtok: tiered(input * 1.25, 2),
    cache_read_mtok: tiered(cacheRead, 2),
    output_mtok: tiered(output, 1.5),
    web_searches_kcount: 10,
  };
}

/** Models that the price library lacks, in USD per million tokens. Delete a line once the library has it. */
const PRICES: ReadonlyArray<readonly [RegExp, ModelPrice]> = [
  [/^claude-fable-5-2$/, claude(8, 0.2, 40)],
  [/^claude-mythos-5-1$/, claude(10, 0.25, 50)],
  [/^claude-mythos-5$/, claude(10, 1, 50)],
  [/^claude-opus-5-6$/, claude(4, 0.2, 20)],
  [/^claude-sonnet-5-6$/, claude(2, 0.1, 10)],
  [/^gpt-6\.[23]-astra$/, gpt(8, 0.4, 40)],
  [/^gpt-6\.2-sol$/, gpt(2, 0.1, 10)],
  [/^gpt-6\.1-terra$/, gpt(1, 0.05, 5)],
];

/** What fast mode multiplies every rate by, where the library does not say. */
const FAST_FACTORS: ReadonlyArray<readonly [RegExp, number]> = [
  [/^claude-opus-4-6$/, 6],
  [/^claude-opus-(?:4-8|5)|^gpt-6/, 2],
];

export function localPrices(model: string): PriceList | undefined {
  const prices = PRICES.find(([name]) => name.test(model))?.[1];
  return prices && {standard: [{prices}]};
}

export const fastFactor = (model: string): number => FAST_FACTORS.find(([name]) => name.test(model))?.[1] ?? 1;

/** Bedrock charges a tenth more within one region, from Claude 4.5 on. */
export const isRegional = (model: string): boolean =>
  /(?:^|\/)(?!global)[a-z-]+\.anthropic\.claude-(?!3|(?:opus|sonnet)-4(?:-1)?-\d{8})/.test(model);
