import {appendFileSync} from 'node:fs';
import {setTimeout} from 'node:timers/promises';
import {expect, test} from 'vitest';
import {openHistory} from '../../source/analysis/memory-history.js';
import {call, record, result, user, type Fields} from '../support/records.js';
import {inHome, inSession, OTHER_SESSION, SESSION, toJsonl, writeSession, writeSubagent} from '../support/world.js';
import {costState, outputsBy, reply, report} from './support.js';

const THIRD = '00000000-0000-4000-8000-000000000003';

const copiedFrom = (id: string, lines: readonly Fields[]): Fields[] =>
  lines.map((line) => ({requestSessionId: id, ...line}));
const parents = async (): Promise<unknown> =>
  Object.fromEntries((await openHistory([inHome()]).sessions()).map(({id, forkOf}) => [id, forkOf]));

test.each([
  [SESSION, OTHER_SESSION],
  [OTHER_SESSION, SESSION],
])('an original that goes on keeps its history (%s)', async (original, fork) => {
  const shared = [user('begin'), reply(1000)];
  const file = writeSession(shared, original);
  await setTimeout(20);
  writeSession([...shared, user('aside'), reply(10)], fork);
  appendFileSync(file, toJsonl(inSession([user('go on'), reply(1)], {sessionId: original})));
  expect(await outputsBy('session')).toEqual({[original]: 1001, [fork]: 10});
  expect(await parents()).toEqual({[original]: undefined, [fork]: original});
});

test("a copy that names its maker is a fork whatever the files' ages, and so is a fork of it", async () => {
  const [first, second] = [
    [user('a'), reply(100)],
    [user('b'), reply(20)],
  ];
  writeSession([...copiedFrom(OTHER_SESSION, first), ...copiedFrom(SESSION, second), user('c'), reply(3)], THIRD);
  writeSession([...copiedFrom(OTHER_SESSION, first), ...second]);
  writeSession([...first, user('d'), reply(4000)], OTHER_SESSION);
  expect(await outputsBy('session')).toEqual({[OTHER_SESSION]: 4100, [SESSION]: 20, [THIRD]: 3});
  expect(await parents()).toEqual({[OTHER_SESSION]: undefined, [SESSION]: OTHER_SESSION, [THIRD]: SESSION});
});

test.each([1000, undefined])(
  "a fork's total starts from its parent's at the fork (start time %s)",
  async (startTime) => {
    const shared = [user('a'), reply(100)];
    const own = [user('b'), reply(20)];
    writeSession([...shared, costState(150, 1, {startTime}), user('c'), reply(5), costState(155, 1.25, {startTime})]);
    writeSession([...copiedFrom(SESSION, shared), ...own, costState(200, 3, {startTime})], OTHER_SESSION);
    expect(await outputsBy('session')).toEqual({[SESSION]: 155, [OTHER_SESSION]: 50});
    expect((await report()).total.costUsd).toBe(3.25);
    expect((await report('day', {session: OTHER_SESSION})).total.costUsd).toBe(3);
  },
);

test('a branch whose count began afresh keeps all of it', async () => {
  const shared = [user('a'), reply(100)];
  writeSession([...shared, costState(150, 1)]);
  const startTime = Date.parse(record('clock')['timestamp'] as string);
  writeSession([...copiedFrom(SESSION, shared), user('b'), reply(20), costState(500, 2, {startTime})], OTHER_SESSION);
  expect(await outputsBy('session')).toEqual({[SESSION]: 150, [OTHER_SESSION]: 500});
});

test('a date range that leaves the parent out leaves its total out', async () => {
  const shared = [user('a'), reply(100)];
  writeSession([...shared, costState(9000, 50)]);
  const since = Date.parse(record('clock')['timestamp'] as string);
  writeSession([...copiedFrom(SESSION, shared), user('b'), reply(20), costState(9020, 51)], OTHER_SESSION);
  expect((await report('day', {since})).total).toMatchObject({tokens: {output: 20}, costUsd: 1});
});

test('two forks of a deleted parent count its total once', async () => {
  const shared = copiedFrom(THIRD, [user('a'), reply(100)]);
  writeSession([...shared, user('b'), reply(20), costState(9020, 51)]);
  writeSession([...shared, user('c'), reply(3), costState(9003, 50.5)], OTHER_SESSION);
  expect((await report()).total.tokens.output).toBe(9023);
  expect(await parents()).toEqual({[SESSION]: THIRD, [OTHER_SESSION]: THIRD});
});

test('subagents that stayed with the original do not make a total partial', async () => {
  const receipt = {toolUseResult: {agentId: 'a1', status: 'completed', totalTokens: 5}};
  const shared = [user('a'), call('t1', 'Agent', {prompt: 'b'}), result('t1', 'ok', receipt), reply(1)];
  writeSession(shared);
  writeSubagent('a1', [user('b'), reply(5)]);
  writeSession([...copiedFrom(SESSION, shared), user('c'), reply(2)], OTHER_SESSION);
  expect((await report()).total).toMatchObject({tokens: {output: 9}, isPartial: false});
});

test("a fork inherits its parent's latest total, though the parent kept a subagent's log", async () => {
  const receipt = {toolUseResult: {agentId: 'a1', status: 'completed', totalTokens: 5}};
  const first = [user('a'), reply(100), reply(1, {content: [{type: 'tool_use', id: 't1', name: 'Agent', input: {}}]})];
  writeSubagent('a1', [user('b'), reply(5)]);
  const [rest, second] = [
    [result('t1', 'ok', receipt), reply(1)],
    [user('c'), reply(1000)],
  ];
  writeSession([...first, ...rest, costState(107, 1), ...second, costState(1107, 2)]);
  const copied = copiedFrom(SESSION, [...first, ...rest, ...second]);
  writeSession([...copied, user('d'), reply(20), costState(1130, 3)], OTHER_SESSION);
  expect(await outputsBy('session')).toEqual({[SESSION]: 1107, [OTHER_SESSION]: 23});
});

test("a branch counts from zero under its parent's start time, and a fork of it carries that on", async () => {
  const shared = [user('a'), reply(100)];
  const branched = shared.map((line) => ({...line, forkedFrom: {sessionId: SESSION}}));
  writeSession([...shared, costState(150, 1)]);
  const own = [user('b'), reply(20)];
  writeSession([...branched, ...own, costState(500, 2)], OTHER_SESSION);
  writeSession([...branched, ...copiedFrom(OTHER_SESSION, own), user('c'), reply(3), costState(510, 3)], THIRD);
  expect(await outputsBy('session')).toEqual({[SESSION]: 150, [OTHER_SESSION]: 500, [THIRD]: 10});
  expect((await report('day', {session: OTHER_SESSION})).total.tokens.output).toBe(600);
});

test.each([
  ['nothing', 0],
  ['the first response', 100],
])('a fork of a killed session keeps its remainder when the opening total holds %s', async (_, opening) => {
  const start = opening > 0 ? [costState(opening, 1)] : [];
  const shared = [user('a'), reply(100), reply(1000)];
  writeSession([...start, ...shared]);
  const own = [user('b'), reply(20), costState(opening + 50, 2)];
  writeSession([...start, ...copiedFrom(SESSION, shared), ...own], OTHER_SESSION);
  expect(await outputsBy('session')).toEqual({[SESSION]: 1100, [OTHER_SESSION]: 50});
});

test("a fork's own figures hold its parent's total once, though the parent's last run crashed", async () => {
  const at = (minute: number): Fields => ({timestamp: `2026-05-01T12:0${minute}:00Z`});
  const copied = copiedFrom(OTHER_SESSION, [reply(100, {}, at(0)), reply(1000, {}, at(1))]);
  writeSession([...copied, reply(20, {}, at(9)), costState(120, 1, {totalDuration: 60_000})]);
  expect((await report()).total.tokens.output).toBe(1120);
});
