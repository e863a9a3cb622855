// What is read, and what is left unread, when something changes.
import {appendFileSync, readFileSync, utimesSync, writeFileSync} from 'node:fs';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {type Backend} from '../../source/analysis/history/backend.js';
import {LogHistory} from '../../source/analysis/history/log-history.js';
import {memoryBackend, openHistory} from '../../source/analysis/memory-history.js';
import {summarise} from '../../source/analysis/summary.js';
import {SessionReader} from '../../source/session/session-reader.js';
import {loadSessions, walkSessions} from '../../source/session/walk-sessions.js';
import {demoSources} from '../../source/store/demo.js';
import {assistant, call, event, result, user, type Fields} from '../support/records.js';
import {
  inHome,
  inProject,
  OTHER_SESSION,
  SESSION,
  toJsonl,
  writeLines,
  writeSession,
  writeSubagent,
} from '../support/world.js';

/** `readBy` refreshes the history, asks a question, and gives the ids of the sessions that were read for it. */
function watchedHistory(paths: string[] = []): {
  history: LogHistory;
  readBy: (ask: () => Promise<unknown>) => Promise<string[]>;
} {
  const backend = memoryBackend();
  const read: string[] = [];
  const run: Backend['run'] = (tasks, ...rest) => {
    read.push(...tasks.map(({session}) => session.id));
    return backend.run(tasks, ...rest);
  };
  const history = new LogHistory({paths}, {...backend, run});
  const readBy = async (ask: () => Promise<unknown>): Promise<string[]> => {
    history.refresh();
    await ask();
    return read.splice(0).sort();
  };
  return {history, readBy};
}

test('a history gives the summaries of the sessions that are read one by one', async () => {
  const sources = demoSources();
  const figures = (summary: object): unknown => JSON.parse(JSON.stringify({...summary, repository: 0, forkOf: 0}));
  expect((await openHistory(sources.paths, sources).sessions()).map(figures)).toEqual(
    loadSessions(sources.paths, sources).sessions.map(summarise).map(figures),
  );
});

test('many sessions are read once for every report, and then only the one that grew', async () => {
  const ids = Array.from({length: 10}, (_, index) => `${index}${SESSION.slice(1)}`);
  const files = ids.map((id) => writeSession([user('hello'), assistant('hi')], id));
  const {history, readBy} = watchedHistory();
  expect(await readBy(() => history.sessions())).toEqual(ids);
  for (const name of ['usage', 'hooks', 'episodes', 'skillTotals'] as const)
    expect(await readBy(() => history.facet(name))).toEqual([]);
  appendFileSync(files[3]!, toJsonl([user('more')]));
  expect(await readBy(() => history.facet('hooks'))).toEqual([ids[3]]);
});

test('a new permission reads no log again, and a changed hook does', async () => {
  writeSession([user('hello'), call('t1'), result('t1')]);
  const settings = (command: string, allow: string[]): string =>
    writeLines(inProject('.claude', 'settings.json'), [
      {permissions: {allow}, hooks: {PreToolUse: [{hooks: [{type: 'command', command}]}]}},
    ]);
  const {history, readBy} = watchedHistory();
  const hooks = (): Promise<string[]> => readBy(() => history.facet('hooks'));
  settings('node a.mjs', []);
  await hooks();
  utimesSync(settings('node a.mjs', ['Bash']), new Date(2040, 0), new Date(2040, 0));
  expect(await hooks()).toEqual([]);
  settings('node b.mjs', ['Bash']);
  expect(await hooks()).toEqual([SESSION]);
});

test('a line added to a shared log reads only the session that it is about', async () => {
  const prompt = (id: string): Fields => event('UserPromptSubmit', id, {prompt: 'hi'});
  const file = writeLines(inHome('shared', 'all.jsonl'), [prompt('one'), prompt('two'), prompt('one')]);
  const {history, readBy} = watchedHistory([file]);
  expect(await readBy(() => history.sessions())).toEqual(['one', 'two']);
  appendFileSync(file, toJsonl([prompt('two')]));
  expect(await readBy(() => history.sessions())).toEqual(['two']);
});

test('a shared log that grew in any steps gives the sessions of the whole', async () => {
  const line = fc.oneof(
    {
      arbitrary: fc.constantFrom('one', 'two', 'three').map((id) => event('UserPromptSubmit', id, {prompt: 'é'})),
      weight: 3,
    },
    fc.constantFrom('{"torn', ''),
  );
  await fc.assert(
    fc.property(fc.array(line, {maxLength: 8}), fc.array(fc.nat(1500), {maxLength: 4}), async (lines, cuts) => {
      const bytes = Buffer.from(toJsonl([event('SessionStart', 'one'), ...lines]));
      const file = writeLines(inHome('shared', 'all.jsonl'), []);
      const grown = openHistory([file]);
      let written = 0;
      for (const end of [...cuts.sort((a, b) => a - b), bytes.length]) {
        await grown.sessions();
        appendFileSync(file, bytes.subarray(written, (written = end)));
        grown.refresh();
      }
      const sessions = await grown.sessions();
      expect(sessions).toEqual(await openHistory([file]).sessions());
      expect(sessions.reduce((sum, {unreadLines}) => sum + unreadLines, 0)).toBe(
        lines.filter((one) => one === '{"torn').length,
      );
    }),
    {seed: 7, numRuns: 60},
  );
});

test('a reader that holds a session reads only the bytes that were appended', async () => {
  const padding = (): Fields => assistant('padding '.repeat(1000));
  const file = writeSession([padding(), user('alpha'), padding()]);
  const {history} = watchedHistory();
  const reader = new SessionReader(SESSION, {seals: true}).read((await history.find(SESSION)).parts);
  // Damage that only reading the middle again could find.
  writeFileSync(file, readFileSync(file, 'utf8').replace('"alpha"', '"alpha?') + toJsonl([user('beta')]));
  history.refresh();
  expect(summarise(reader.read((await history.find(SESSION)).parts).session!)).toMatchObject({
    prompts: 2,
    unreadLines: 0,
  });
});

test('walking reads a session only when it is asked for', () => {
  utimesSync(writeSession([user('old')], OTHER_SESSION), 1000, 1000);
  writeSession([user('new')]);
  const walk = walkSessions();
  expect(walk.next().value).toMatchObject({title: 'new'});
  writeSession([user('changed meanwhile')], OTHER_SESSION);
  expect([...walk]).toMatchObject([{title: 'changed meanwhile'}]);
});

test("a fork names its origin, and opens the origin's subagents", async () => {
  const copied = [
    user('look around'),
    call('t1', 'Agent', {prompt: 'Look', subagent_type: 'Explore'}),
    result('t1', 'done', {toolUseResult: {status: 'completed', agentId: 'a1'}}),
  ];
  writeSession(copied);
  writeSubagent('a1', [user('Look'), assistant('Found it')], {agentType: 'Explore', toolUseId: 't1'});
  writeSession([...copied, user('go on')], OTHER_SESSION);
  const history = openHistory();
  expect(await history.session(OTHER_SESSION)).toMatchObject({
    forkOf: SESSION,
    subagents: [{inheritedFrom: SESSION, rows: [{}, {text: 'Found it'}]}],
  });
  expect((await history.sessions()).map(({forkOf}) => forkOf)).toEqual([SESSION, undefined]);
});
