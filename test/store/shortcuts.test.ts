// Each quick way to an answer must give the answer of the long way.
import {appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {type Backend} from '../../source/analysis/history/backend.js';
import {LogHistory} from '../../source/analysis/history/log-history.js';
import {memoryBackend, openHistory} from '../../source/analysis/memory-history.js';
import {type Selection} from '../../source/analysis/selection.js';
import {usageReport} from '../../source/analysis/usage/usage-report.js';
import {openIndexedHistory} from '../../source/store/indexed-history.js';
import {assistant, call, event, hook, record, result, user, type Fields} from '../support/records.js';
import {
  inHome,
  inLogs,
  inProject,
  inSession,
  OTHER_SESSION,
  SESSION,
  toJsonl,
  writeLines,
  writeSession,
} from '../support/world.js';
import {ask, cacheText, everyAnswer, plain, search, snippets} from './support.js';

const hookStart = (): Fields =>
  record('progress', {
    toolUseID: 't1',
    data: {type: 'hook_progress', hookEvent: 'PreToolUse', hookName: 'PreToolUse:Bash', command: 'node walrus.mjs'},
  });

describe('token counts read alone', () => {
  async function skimmedUsage(by: 'day' | 'project' | 'model', selection: Selection): Promise<unknown> {
    const backend = memoryBackend();
    const run: Backend['run'] = (tasks, ...rest) =>
      backend.run(
        tasks.map((task) => ({...task, isSkimmed: true})),
        ...rest,
      );
    const history = new LogHistory({paths: []}, {...backend, run});
    history.isForUsage = true;
    return plain(await usageReport(history, by, selection));
  }

  const noon = (day: number): number => Date.UTC(2026, 2, day, 12);
  const on = (day: number): Fields => ({timestamp: new Date(noon(day)).toISOString()});
  // Without a price, so that sums do not depend on their order.
  const response = (id: string, day: number, output: number): Fields =>
    assistant('x', {id, model: 'local', usage: {output_tokens: output}}, on(day));

  test('equal those of whole sessions, with forks, subagents and damage', async () => {
    const day = fc.integer({min: 1, max: 4});
    const reply = fc
      .tuple(fc.constantFrom('', '1', '11', 'm2', 'm3', 'm4'), fc.integer({min: 1, max: 2}))
      .map(([id, output]) => response(id, (Number(id.at(-1)) || 0) + 1, output));
    const line = fc.oneof(
      {arbitrary: reply, weight: 4},
      day.map((number) => user('about input_tokens', on(number))),
      day.map((number) => user('hello', on(number))),
      day.map((number) => user('input_tokens '.repeat(200), on(number))),
      reply.map((message) => ({note: 'long '.repeat(500), ...message})),
      reply.map((message) => ({...message, type: 'assistent'})),
      reply.map((message) => JSON.stringify(message).slice(0, -9)),
      reply.map((message) =>
        record('progress', {timestamp: message['timestamp'], data: {type: 'agent_progress', agentId: 'a1', message}}),
      ),
    );
    const places = [
      [`${SESSION}.jsonl`, SESSION, 'shop'],
      [`${OTHER_SESSION}.jsonl`, OTHER_SESSION, 'fork'],
      [`${SESSION}/subagents/agent-a1.jsonl`, SESSION, 'elsewhere'],
      ['agent-legacy.jsonl', OTHER_SESSION, 'elsewhere'],
    ] as const;
    const files = fc.array(fc.array(line, {maxLength: 6}), {minLength: places.length, maxLength: places.length});
    const selection = fc.record(
      {project: fc.constantFrom('shop', 'fork'), since: day.map(noon), until: day.map(noon)},
      {requiredKeys: []},
    );
    await fc.assert(
      fc.property(files, fc.boolean(), selection, async (contents, isFromWindows, chosen) => {
        for (const [index, [name, sessionId, folder]] of places.entries()) {
          const text = toJsonl(inSession([user('start', on(1)), ...contents[index]!], {sessionId, cwd: `/${folder}`}));
          writeFileSync(writeLines(inLogs(name), []), isFromWindows ? `\uFEFF${text.replaceAll('\n', '\r\n')}` : text);
        }
        for (const by of ['day', 'project'] as const) {
          expect(await skimmedUsage(by, chosen)).toEqual(plain(await usageReport(openHistory([]), by, chosen)));
        }
      }),
      {seed: 5, numRuns: 150},
    );
  });

  test('keep names that are not ASCII', async () => {
    const advisor = {type: 'advisor_message', model: 'советник', output_tokens: 4};
    const lines = [
      assistant('é', {id: 'ответ', model: 'local', usage: {output_tokens: 1}}),
      assistant('é', {id: 'ответ', model: 'local', usage: {output_tokens: 2}}),
      assistant('é', {id: 'm2', model: 'モデル', usage: {output_tokens: 3}}),
      assistant('é', {id: 'm3', model: 'local', usage: {output_tokens: 5, iterations: [advisor]}}),
    ];
    writeLines(inLogs(`${SESSION}.jsonl`), inSession(lines, {cwd: '/магазин'}));
    expect(await skimmedUsage('model', {})).toMatchObject({total: {tokens: {output: 14}}});
    for (const by of ['model', 'project'] as const) {
      expect(await skimmedUsage(by, {})).toEqual(plain(await usageReport(openHistory([]), by, {})));
    }
  });

  test('survive records nested in each other', async () => {
    writeSession([`${'{"data":{"message":'.repeat(50_000)}{}${'}}'.repeat(50_000)}`, response('m', 1, 7)]);
    expect(await skimmedUsage('day', {})).toMatchObject({total: {tokens: {output: 7}}});
  });
});

describe('search terms', () => {
  test.each(['→', '\t'])("leave out Read's line numbers before %j, and no other number", async (mark) => {
    const text = `     1${mark}id\n  4711${mark}8080\t9090\n  4712${mark}  2026\nv3030${mark}`;
    writeSession([call('t1', 'Read'), result('t1', text), call('t2'), result('t2', `1${mark}a\n5150${mark}b`)]);
    const numbers = ['4711', '8080', '9090', '2026', 'v3030', '5150'];
    const counts: number[] = [];
    for (const number of numbers) counts.push((await search(number)).length);
    expect(counts).toEqual([0, 1, 1, 1, 1, 1]);
  });

  test("hold a hook's start once, however the log grew", async () => {
    const file = writeSession([user('hello'), hookStart()]);
    await search('walrus');
    appendFileSync(file, toJsonl([hookStart()]));
    expect(await search('walrus')).toHaveLength(1);
  });
});

describe('what the index keeps', () => {
  test('is never stale', async () => {
    const run = (name: string): string => inHome('.claude', 'projects', 'run', name);
    const hookLog = inProject('data', 'hook-invocations.jsonl');
    const settings = inProject('.claude', 'settings.json');
    const handlers = (command: string): Fields => ({hooks: {PreToolUse: [{hooks: [{type: 'command', command}]}]}});
    const invocation = (): Fields => ({ts: 1_777_600_000, hook: 'guard', event: 'Stop', session: SESSION});
    const copied = [user('hello'), call('t1'), hook('PreToolUse:Bash', 't1', 'node guard.mjs'), result('t1')];
    const changes: Record<string, () => unknown> = {
      'a first log': () => writeSession(copied),
      'an append': () => appendFileSync(inLogs(`${SESSION}.jsonl`), toJsonl([call('t2'), result('t2')])),
      'a fork': () => writeSession([...copied, assistant('more')], OTHER_SESSION),
      'a new hook log': () => writeLines(hookLog, [invocation()]),
      'a longer hook log': () => appendFileSync(hookLog, toJsonl([{...invocation(), hook: 'other'}])),
      'new settings': () => writeLines(settings, [handlers('node a.mjs')]),
      'changed settings': () => writeLines(settings, [handlers('node b.mjs')]),
      'a deleted hook log': () => rmSync(hookLog),
      'a deleted original': () => rmSync(inLogs(`${SESSION}.jsonl`)),
      'a renamed folder': () => renameSync(inLogs(), `${inLogs()}-moved`),
      'an event log': () => writeLines(run('events.jsonl'), [event('UserPromptSubmit', 'named', {prompt: 'hi'})]),
      'a transcript beside it': () => writeLines(run('transcript.jsonl'), [user('hi')]),
      'the event log alone again': () => rmSync(run('transcript.jsonl')),
    };
    const refreshed = openIndexedHistory({paths: []});
    for (const [name, change] of Object.entries(changes)) {
      change();
      const expected = await everyAnswer(openHistory([]));
      refreshed.refresh();
      expect({name, answers: [await everyAnswer(refreshed), await ask(everyAnswer)]}).toEqual({
        name,
        answers: [expected, expected],
      });
    }
  });

  test.each([
    ['deleted', (): void => {}],
    ['replaced by a folder', (file: string): unknown => mkdirSync(file)],
  ])('does not keep the text of a log of other sources that was %s', async (_name, replace) => {
    const other = writeLines(inHome('elsewhere', `${OTHER_SESSION}.jsonl`), [user('xylophonist')]);
    writeSession([user('walrus')]);
    await ask((history) => history.search('xylophonist'), [path.dirname(other)]);
    await snippets('walrus');
    expect(cacheText()).toMatch(/ylophonist/);
    rmSync(other);
    replace(other);
    expect(await snippets('walrus')).toEqual(['walrus']);
    expect(cacheText()).not.toMatch(/ylophonist/);
  });
});

test('a question about one session leaves the others unread, and a later one reads them', async () => {
  writeSession([user('Count the walruses'), assistant('x'.repeat(17 * 2 ** 20))], OTHER_SESSION);
  writeSession([user('Rename the table')]);
  writeLines(inLogs('agent-old.jsonl'), inSession([user('Find its uses')], {isSidechain: true, agentId: 'old'}));
  const selection = {session: SESSION.slice(0, 4)};
  expect(await ask((history) => history.facet('summary', selection))).toMatchObject([
    {value: {title: 'Rename the table', subagents: 1}},
  ]);
  expect((await ask((history) => history.session(selection.session))).subagents).toHaveLength(1);
  expect(cacheText()).not.toContain(OTHER_SESSION);
  expect(await ask(everyAnswer)).toEqual(await everyAnswer(openHistory([])));
});
