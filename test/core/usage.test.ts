import {describe, expect, test} from 'vitest';
import {openHistory} from '../../source/analysis/memory-history.js';
import {usageReport} from '../../source/analysis/usage/usage-report.js';
import {spendOf, sumSpends, type Spend} from '../../source/session/usage.js';
import {assistant, user, type Fields} from '../support/records.js';
import {inHome, OTHER_SESSION, writeSession} from '../support/world.js';
import {sessionOf} from './read.js';

const response = (usage: Fields, message: Fields = {}): Fields => assistant('x', {usage, ...message});
const spent = (...lines: Fields[]): Spend => spendOf(sessionOf(...lines).usage);
const cost = (model: string, usage: Fields): number | null => spent(response(usage, {model})).costUsd;

describe('tokens', () => {
  test('one usage per message id, the largest, whatever the request id', () => {
    const lines = [1, 400, 3].map((n) => ({
      ...response({input_tokens: 5, output_tokens: n}, {id: 'm'}),
      requestId: `r${n}`,
    }));
    expect(spent(...lines).tokens).toEqual({input: 5, output: 400, cacheRead: 0, cacheWrite: 0});
  });

  test('advisor iterations are added at their own price, and other iterations are not', () => {
    const iterations = [
      {type: 'message', output_tokens: 1e6},
      {type: 'advisor_message', model: 'claude-opus-4-5', output_tokens: 1e6},
    ];
    expect(spent(response({output_tokens: 1e6, iterations}))).toMatchObject({tokens: {output: 2e6}, costUsd: 15 + 25});
  });

  test('a fork has its copied records, and totals count them once', async () => {
    const copied = [user('hi'), response({output_tokens: 50})];
    writeSession(copied);
    writeSession([...copied, user('more'), response({output_tokens: 7})], OTHER_SESSION);
    const history = openHistory([inHome()]);
    expect((await history.sessions()).map(({tokens}) => tokens.output)).toEqual([57, 50]);
    expect((await usageReport(history, 'day')).total.tokens.output).toBe(57);
  });
});

describe('cost', () => {
  const COLUMNS = [
    {input_tokens: 1000},
    {cache_creation_input_tokens: 1000},
    {cache_creation_input_tokens: 1000, cache_creation: {ephemeral_1h_input_tokens: 1000}},
    {cache_read_input_tokens: 1000},
    {output_tokens: 1000},
  ];

  test.each([
    ['claude-fable-5-1', [10, 12.5, 20, 0.25, 50]],
    ['claude-mythos-5', [10, 12.5, 20, 1, 50]],
    ['claude-opus-5-5', [4, 5, 8, 0.2, 20]],
    ['claude-opus-5', [5, 6.25, 10, 0.5, 25]],
    ['claude-opus-4-6[1m]', [5, 6.25, 10, 0.5, 25]],
    ['claude-opus-4-20250514', [15, 18.75, 30, 1.5, 75]],
    ['claude-opus-4-1@20250805', [15, 18.75, 30, 1.5, 75]],
    ['claude-sonnet-5-5', [2, 2.5, 4, 0.1, 10]],
    ['claude-sonnet-5', [2, 2.5, 4, 0.2, 10]],
    ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', [3.3, 4.125, 6.6, 0.33, 16.5]],
    ['claude-3-7-sonnet-20250219', [3, 3.75, 6, 0.3, 15]],
    ['claude-haiku-5-5', [0.1, 0.125, 0.2, 0.01, 0.5]],
    ['claude-haiku-4-5-20251001', [1, 1.25, 2, 0.1, 5]],
    ['claude-3-5-haiku-latest', [0.8, 1, 1.6, 0.08, 4]],
  ])('%s', (model, perMillion) => {
    expect(COLUMNS.map((usage) => cost(model, usage)! * 1000)).toEqual(perMillion.map((usd) => expect.closeTo(usd, 6)));
  });

  test.each([
    ['claude-opus-4-8', {speed: 'fast'}, 10],
    ['claude-sonnet-4-6', {speed: 'fast'}, 3],
    ['claude-sonnet-4-6', {inference_geo: 'us'}, 3.3],
    ['claude-sonnet-4-6', {server_tool_use: {web_search_requests: 100}}, 4],
    ['claude-haiku-5-5', {}, 0.5],
  ])('a million tokens in to %s with %j', (model, extras, usd) => {
    expect(cost(model, {input_tokens: 1e6, ...extras})).toBeCloseTo(usd, 6);
  });

  test.each(['house-model-7', 'claude-opus-9', 'claude-opus-4-10'])('%s is unpriced, not free', (model) => {
    expect(cost(model, {output_tokens: 10})).toBeNull();
  });

  test('a total has no rounding noise, in any order', () => {
    const parts = [0.1, 0.2, 0.3].map((costUsd) => ({...spendOf([]), costUsd}));
    expect([sumSpends(parts).costUsd, sumSpends(parts.toReversed()).costUsd]).toEqual([0.6, 0.6]);
  });

  test('an unpriced model makes a total partial, and a local notice does not', () => {
    const priced = response({output_tokens: 1e6});
    expect(spent(priced, response({output_tokens: 1}, {model: 'other'}))).toMatchObject({
      costUsd: 15,
      isPartial: true,
    });
    expect(spent(priced, response({output_tokens: 0}, {model: '<synthetic>'})).isPartial).toBe(false);
  });
});
