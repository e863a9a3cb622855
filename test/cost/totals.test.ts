import {describe, expect, test} from 'vitest';
import {spendOf, type Spend} from '../../source/session/usage.js';
import {sessionOf} from '../core/read.js';
import {call, record, result, user, type Fields} from '../support/records.js';
import {inSession, writeSession, writeSubagent} from '../support/world.js';
import {costState, outputsBy, reply, report} from './support.js';

const spent = (...lines: Fields[]): Spend => spendOf(sessionOf(...lines).usage);
const figures = (...lines: Fields[]): unknown[] => {
  const {tokens, costUsd, gaps} = spent(...lines);
  return [tokens.output, costUsd, ...(gaps ?? [])];
};

describe("the client's own total", () => {
  test('is the cost, and what it holds beyond the responses is not itemised', async () => {
    writeSession([user('a'), reply(1000), costState(1500, 3)]);
    const {total, notItemised} = await report();
    expect([total.tokens.output, total.costUsd, notItemised.tokens.output, notItemised.costUsd]).toEqual([
      1500, 3, 500, 1,
    ]);
  });

  test('is cumulative over resumes, and later responses are at list prices', () => {
    expect(
      figures(reply(100), costState(150, 1), reply(200), costState(400, 2), costState(400, 2), reply(1e6)),
    ).toEqual([1_000_400, 17]);
  });

  test('is ignored where it opens a log, since it can hold the responses after it', () => {
    expect(figures(costState(1e6, 15), user('a'), reply(1e6), reply(1e6))).toEqual([2e6, 30]);
    expect(figures(costState(100, 1), user('a'), reply(100), reply(200), costState(350, 2))).toEqual([350, 2]);
  });

  test('starts again when its start time changes', () => {
    expect(figures(reply(100), costState(150, 1), reply(200), costState(300, 2, {startTime: 2000}))).toEqual([450, 3]);
  });

  test('leaves out what came before its start time', () => {
    const [old, clock] = [reply(1e6), record('clock')];
    const startTime = Date.parse(clock['timestamp'] as string);
    expect(figures(old, reply(100), costState(150, 1, {startTime}))).toEqual([1_000_150, 16]);
  });

  test('does not lower the cost of a run that crashed before writing one', () => {
    expect(figures(reply(1e6), reply(1e6), costState(1e6, 15))).toEqual([2e6, 30]);
  });

  test('is told from a crashed run before it by its running time', () => {
    const crashed = reply(1e6, {}, {timestamp: '2026-04-01T00:00:00Z'});
    expect(figures(crashed, reply(100), costState(150, 1, {totalDuration: 60_000}))).toEqual([1_000_150, 16]);
  });

  test('is told from a crashed run whose start time and running time it took up', () => {
    const at = (minute: number): Fields => ({timestamp: `2026-05-01T12:0${minute}:00Z`});
    const crashed = [reply(1e6, {}, at(0)), reply(1e6, {}, at(4))];
    const total = costState(150, 1, {totalDuration: 180_000});
    expect(figures(...crashed, reply(100, {}, at(6)), total)).toEqual([2_000_150, 31]);
  });

  test("counts a crashed run's first response once when the opening total has it too", () => {
    const at = (minute: number): Fields => ({timestamp: `2026-05-01T12:0${minute}:00Z`});
    const crashed = [costState(107, 1, {totalDuration: 120_000}), reply(100, {}, at(0)), reply(300, {}, at(4))];
    const total = costState(607, 2, {totalDuration: 130_000});
    expect(figures(...crashed, reply(500, {}, at(6)), total)[0]).toBe(907);
  });

  test('leaves to the next total a subagent that ran alone after a resume', () => {
    const first = [user('a'), reply(100), costState(100, 1)];
    writeSubagent('a1', [user('b'), reply(50)]);
    expect(figures(...first, user('/review'), costState(150, 2))).toEqual([150, 2]);
    expect(figures(...first, user('/review'), reply(7), costState(160, 2))).toEqual([160, 2]);
    expect(figures(...first, user('/review'))[0]).toBe(150);
  });

  test('holds a background subagent that answered after the main thread', () => {
    const main = [user('a'), reply(100)];
    writeSubagent('a1', [user('b'), reply(50)]);
    expect(figures(...main, costState(150, 1))).toEqual([150, 1]);
  });

  test('prices a model that no list has', () => {
    expect(figures(reply(10, {model: 'claude-opus-9'}), costState(10, 0.07, {}, 'claude-opus-9[1m]'))).toEqual([
      10, 0.07,
    ]);
  });

  test('is not added again when a gateway answers under another name', () => {
    expect(figures(reply(10, {model: 'house-7'}), costState(12, 0.5))).toEqual([12, 0.5]);
  });

  test('gives way to list prices where the client guessed', () => {
    expect(figures(reply(1e6), costState(2e6, 999, {hasUnknownModelCost: true}))).toEqual([2e6, 30]);
  });

  test('falls on the day of the run that it closes', async () => {
    const on = (day: number): Fields => ({timestamp: `2026-05-0${day}T12:00:00Z`});
    writeSession([reply(100, {}, on(1)), costState(110, 1), reply(200, {}, on(3)), costState(330, 2)]);
    expect(await outputsBy('day')).toEqual({'2026-05-01': 110, '2026-05-03': 220});
    expect(await outputsBy('month', {since: Date.UTC(2026, 4, 2)})).toEqual({'2026-05': 220});
    expect(await outputsBy('week')).toEqual({'2026-04-27': 330});
  });
});

describe('a cost is partial', () => {
  const lostAgent = (): Fields[] => [
    call('t1', 'Agent', {prompt: 'look'}),
    result('t1', 'done', {toolUseResult: {agentId: 'a1', status: 'completed', totalTokens: 9000}}),
  ];

  test('when a subagent has no transcript', () => {
    expect(spent(...lostAgent()).gaps).toEqual(['missing-subagent']);
    writeSubagent('a1', [reply(5)]);
    expect(spent(...lostAgent()).isPartial).toBe(false);
  });

  test('when an older release reports a subagent that no log can be', () => {
    const lines = [
      call('t1', 'Task', {prompt: 'look'}),
      result('t1', 'done', {toolUseResult: {totalTokens: 9, totalToolUseCount: 1}}),
    ];
    expect(spent(...lines).gaps).toEqual(['missing-subagent']);
    expect(spent(...lines, reply(5, {}, {isSidechain: true})).isPartial).toBe(false);
  });

  test('when an output count was never finished', () => {
    const opening = {id: 'm1', stop_reason: null};
    expect(spent(reply(2, opening)).gaps).toEqual(['unfinished-output']);
    expect(spent(reply(2, opening), reply(2, {id: 'm1', stop_reason: 'end_turn'})).isPartial).toBe(false);
    expect(spent(reply(900, opening)).isPartial).toBe(false);
  });

  test("unless the client's total holds what is missing", () => {
    expect(figures(reply(2, {stop_reason: null}), costState(900, 1))).toEqual([900, 1]);
  });
});

describe('a message id that a gateway reuses', () => {
  const chained = (lines: Fields[]): Fields[] =>
    lines.map((line, index) => ({parentUuid: lines[index - 1]?.['uuid'], ...line}));
  const sized = (input: number, output: number): Fields =>
    reply(0, {id: 'msg_0', usage: {input_tokens: input, output_tokens: output}});

  test('is a new response after a prompt, or when the request has another size', () => {
    expect(
      spent(...chained([user('a'), reply(5, {id: 'relay'}), user('b'), reply(5, {id: 'relay'})])).tokens.output,
    ).toBe(10);
    expect(
      spent(...chained([sized(10, 1), result('t1'), sized(10, 7), result('t2'), sized(30, 7)])).tokens,
    ).toMatchObject({input: 40, output: 14});
  });

  test('is not one that a subagent replays with other counts', () => {
    writeSubagent('a1', [sized(500, 7)]);
    expect(spent(sized(10, 7)).tokens).toMatchObject({input: 500, output: 7});
  });

  test('counts once where the same records stand twice', () => {
    const lines = inSession(chained([sized(10, 1), user('b'), sized(20, 2)])) as Fields[];
    expect(spent(...lines, ...lines).tokens.output).toBe(3);
  });
});

test("by tool, a response's usage is shared among its calls", async () => {
  const calling = (id: string, name: string): Fields =>
    reply(101, {id: 'm1', content: [{type: 'tool_use', id, name, input: {}}]});
  writeSession([
    user('a'),
    calling('t1', 'Bash'),
    calling('t2', 'Read'),
    result('t1'),
    result('t2'),
    reply(7),
    costState(110, 1),
  ]);
  expect(await outputsBy('tool')).toEqual({Bash: 50, Read: 51, '(no tool)': 7, 'not itemised': 2});
});
