import {expect, test} from 'vitest';
import {type Charge} from '../../source/formats/charge.js';
import {priceOf} from '../../source/formats/prices/price.js';
import {priceFile} from '../../source/formats/prices/user-prices.js';
import {user} from '../support/records.js';
import {runCli, runJson, writeLines, writeSession} from '../support/world.js';
import {costState, MODEL, reply} from './support.js';

const price = (model: string, counts: Partial<Charge>, at?: string): number | null =>
  priceOf({model, input: 0, output: 0, cacheRead: 0, cacheWrite: 0, ...counts}, at ? Date.parse(at) : undefined);

test.each<[string, Partial<Charge>, number]>([
  ['claude-opus-5-6', {output: 1e6}, 20],
  ['eu.anthropic.claude-opus-5', {output: 1e6}, 27.5],
  ['global.anthropic.claude-opus-5', {output: 1e6}, 25],
  ['us.anthropic.claude-sonnet-4-20250514-v1:0', {output: 1e6}, 15],
  ['anthropic/claude-sonnet-4.5', {output: 1e6}, 15],
  ['claude-opus-4-6', {output: 1e6, isFast: true}, 150],
  ['claude-sonnet-4-5', {input: 1e6}, 6],
  ['claude-sonnet-4-5', {input: 1e6, isSum: true}, 3],
  ['moonshotai/kimi-k2.5', {output: 1e6}, 3],
  ['gpt-5.3-codex', {cacheRead: 1e6}, 0.175],
  ['gpt-6.3-astra', {input: 100_000, output: 1e6}, 40.8],
  ['gpt-6.3-astra', {input: 1e6, output: 1e6}, 76],
  ['gpt-6.3-astra', {output: 1e6, isFast: true}, 80],
  ['gpt-6-sol', {output: 1e6, isFast: true}, 20],
])('%s with %j', (model, counts, usd) => {
  expect(price(model, counts)).toBeCloseTo(usd, 6);
});

test('a response has the price of its own day', () => {
  expect(['2026-03-01', '2026-04-01'].map((day) => price('claude-opus-4-6', {input: 1e6}, day))).toEqual([10, 5]);
});

test('a fast response from before the listed fast rates is dearer by the same factor', () => {
  const fast = {output: 1e6, isFast: true};
  expect(['2026-07-20', '2026-09-01', '2026-11-01'].map((day) => price('gpt-5.6-sol', fast, day))).toEqual([
    60, 40, 40,
  ]);
  expect(price('gpt-5.5', fast, '2026-06-01')).toBe(75);
});

test('a search costs the same in fast mode', () => {
  expect(price('gpt-5.5', {webSearches: 100, isFast: true}, '2026-11-01')).toBe(1);
});

test("the user's prices come before the client's figure, and a change takes effect at once", () => {
  writeSession([user('a'), reply(1e6), costState(1e6, 9)]);
  const cost = (): unknown => runJson<{total: {costUsd: number}}>('usage').total.costUsd;
  expect(cost()).toBe(9);
  for (const output of [2, 3]) {
    writeLines(priceFile(), [{[MODEL]: {input: 1, output}}]);
    expect([cost(), runJson('sessions')[0]!['costUsd']]).toEqual([output, output]);
  }
});

test('a bad price is named, and the others hold', () => {
  writeSession([user('a'), reply(1e6, {model: 'house-7'})]);
  writeLines(priceFile(), [{'house-7': {input: 0, output: 4}, other: {input: 1, output: '2'}}]);
  const {stdout, stderr} = runCli(['usage']);
  expect(stdout).toContain('$4.00');
  expect(stderr).toMatch(/prices\.json.*"other" needs a number/);
});
