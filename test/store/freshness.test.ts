import {execFile, spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {
  appendFileSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import {promisify} from 'node:util';
import * as fc from 'fast-check';
import {expect, test, vi} from 'vitest';
import {openHistory} from '../../source/analysis/memory-history.js';
import {cacheFolder} from '../../source/base/app-folders.js';
import {Database} from '../../source/store/database.js';
import {demoSources} from '../../source/store/demo.js';
import {openIndexedHistory} from '../../source/store/indexed-history.js';
import {JobPool} from '../../source/store/job-pool.js';
import {LogIndex} from '../../source/store/log-index.js';
import {assistant, call, failure, hook, result, user, type Fields} from '../support/records.js';
import {
  CLI,
  inHome,
  inLogs,
  inSession,
  OTHER_SESSION,
  runCli,
  runJson,
  SESSION,
  toJsonl,
  writeSession,
} from '../support/world.js';
import {ask, cacheFiles, cacheText, everyAnswer, search, snippets} from './support.js';

/** About 12 MB each, so that a few need threads. */
function writeLargeSession(id: string, size = 1): void {
  const lines = Array.from({length: 300 * size}, (_, index) => [
    user(`prompt ${index}`),
    call(`${id}${index}`),
    result(`${id}${index}`, `walrus ${'output '.repeat(5700)}`),
  ]);
  writeSession(lines.flat(), id);
}

test('the index gives the answers that the whole logs give, on the demo', async () => {
  const sources = demoSources();
  const expected = await everyAnswer(openHistory(sources.paths, sources));
  expect(await everyAnswer(openIndexedHistory(sources))).toEqual(expected);
  expect(await everyAnswer(openIndexedHistory(sources))).toEqual(expected);
});

test('an index grown by any appends equals one built at once', async () => {
  const lines = [
    user('Почини walrus'),
    call('a'),
    hook('PreToolUse:Bash', 'a', 'node guard.mjs'),
    '{"torn',
    failure('a', 'walrus 失敗'),
    assistant('walrus', {id: 'm', usage: {output_tokens: 1}}),
    assistant('done', {id: 'm', usage: {output_tokens: 90}}),
  ];
  const file = writeSession([]);
  const bytes = Buffer.from(toJsonl(inSession(lines)));
  const lineEnds = [...bytes.keys()].filter((index) => bytes[index] === 0x0a);
  const cut = fc.oneof(fc.nat(bytes.length), fc.constantFrom(...lineEnds));
  const answers = (): Promise<unknown> =>
    ask(async (history) => [await everyAnswer(history), await history.search('walrus tool:bash')]);
  writeFileSync(file, bytes);
  const expected = await answers();
  await fc.assert(
    fc.property(fc.array(cut, {minLength: 1, maxLength: 4}), async (cuts) => {
      writeFileSync(file, '');
      let written = 0;
      for (const end of [...cuts.sort((a, b) => a - b), bytes.length]) {
        await answers();
        appendFileSync(file, bytes.subarray(written, (written = end)));
      }
      expect(await answers()).toEqual(expected);
    }),
    {seed: 3, numRuns: 20},
  );
});

test('a rewrite of the same size and time is noticed', async () => {
  const file = writeSession([user('walrus')]);
  utimesSync(file, 1000, 1000);
  await search('walrus');
  writeFileSync(file, readFileSync(file, 'utf8').replace('walrus', 'falcon'));
  utimesSync(file, 1000, 1000);
  expect([await snippets('walrus'), await snippets('falcon')]).toEqual([[], ['falcon']]);
});

test('a moved file is found under its new name only', async () => {
  const file = writeSession([user('walrus')]);
  await search('walrus');
  renameSync(file, inLogs(`${OTHER_SESSION}.jsonl`));
  expect((await search('walrus')).map(({sessionId}) => sessionId)).toEqual([OTHER_SESSION]);
});

test("a deleted log's words leave the disk, whichever command runs next", () => {
  const file = writeSession([user('xylophonist'), assistant('qwertzuiop')]);
  writeSession([user('other')], OTHER_SESSION);
  runJson('search', 'xylophonist');
  expect(cacheText()).toMatch(/qwertzuiop/);
  rmSync(file);
  runJson('usage');
  expect(cacheText()).not.toMatch(/ylophonist|wertzuiop/);
});

test('the cache is private', () => {
  writeSession([user('walrus')]);
  runJson('search', 'walrus');
  expect([cacheFolder(), ...cacheFiles()].map((file) => statSync(file).mode & 0o077).filter(Boolean)).toEqual([]);
});

test.each([
  ['overwritten', (bytes: Buffer): Buffer => bytes.fill('damaged')],
  ['cut short', (bytes: Buffer): Buffer => bytes.subarray(0, 9000)],
  ['damaged after its first page', (bytes: Buffer): Buffer => bytes.fill(0xff, 4096)],
])('a cache that is %s is rebuilt', (_name, damage) => {
  writeSession([user('walrus')]);
  runJson('search', 'walrus');
  for (const file of cacheFiles()) writeFileSync(file, damage(readFileSync(file)));
  const {stdout, stderr} = runCli(['search', 'walrus', '--json']);
  expect([JSON.parse(stdout).length, stderr]).toEqual([1, '']);
});

test('a cache folder that cannot be written still gives the answer', () => {
  writeSession([user('walrus')]);
  writeFileSync(inHome('cache'), 'a file in the way');
  const {stdout, stderr, status} = runCli(['search', 'walrus', '--json']);
  expect([JSON.parse(stdout).length, status]).toEqual([1, 0]);
  expect(stderr).toContain('the index cannot be kept here');
});

test.skipIf(process.platform === 'win32')('a disk that fills while indexing still gives the answer', () => {
  writeLargeSession(SESSION);
  const command = ['-c', 'ulimit -f 200; exec "$@"', 'sh', process.execPath, CLI, 'search', 'walrus', '--json'];
  const {stdout, stderr} = spawnSync('sh', command, {cwd: inHome(), encoding: 'utf8'});
  expect(stderr).toContain('the index cannot be kept here');
  expect(cacheFiles().filter((file) => file.includes('index-'))).toEqual([]);
  expect(JSON.parse(stdout)).toEqual(runJson('search', 'walrus'));
});

test('the segments of many appends are merged, and leave no free pages', async () => {
  const database = Database.inMemory();
  const index = new LogIndex(database, new JobPool(false), {paths: []});
  index.backend.indexesText = true;
  const file = writeSession([]);
  for (let count = 0; count < 300; count++) {
    appendFileSync(file, toJsonl([user(`walrus ${count}`)]));
    index.history.refresh();
    await index.backend.run(
      [{session: await index.history.find(SESSION), names: []}],
      index.history.settings,
      () => {},
    );
  }
  expect(await index.search('walrus', {limit: 3000})).toHaveLength(300);
  expect(database.value('SELECT count(DISTINCT segid) FROM terms_idx')).toBeLessThan(150);
  expect(database.value('PRAGMA freelist_count')).toBe(0);
});

test('several instances, and one killed while building, leave a right index', async () => {
  writeLargeSession(SESSION, 2);
  writeLargeSession(OTHER_SESSION);
  const killed = spawn(process.execPath, [CLI, 'search', 'walrus'], {cwd: inHome(), stdio: 'ignore'});
  await vi.waitUntil(() => existsSync(cacheFolder()) && cacheText().includes('checksum'), {
    timeout: 30_000,
    interval: 10,
  });
  const exit = killed.exitCode === null ? once(killed, 'exit') : undefined;
  killed.kill('SIGKILL');
  await exit;
  const run = async (...args: string[]): Promise<Fields[]> =>
    JSON.parse((await promisify(execFile)(process.execPath, [CLI, ...args, '--json'], {cwd: inHome()})).stdout);
  const hits = (): Promise<Fields[]> => run('search', 'walrus', '--limit', '2000');
  const [first, second, sessions] = await Promise.all([hits(), hits(), run('sessions'), run('sessions')]);
  expect([first.length, second.length, sessions.map(({toolCalls}) => toolCalls)]).toEqual([900, 900, [300, 600]]);
});

test('token counts read alone equal those of the full index', () => {
  writeLargeSession(SESSION, 2);
  const alone = runJson('usage');
  runJson('sessions');
  expect(runJson('usage')).toEqual(alone);
  expect(alone).toMatchObject({total: {tokens: {input: 600}}});
});

test('a range counts only the records inside it, and a fork once', async () => {
  const on = (day: number, output: number): Fields =>
    assistant('x', {usage: {output_tokens: output}}, {timestamp: `2026-03-0${day}T12:00:00Z`});
  const copied = [on(1, 1), on(2, 10)];
  writeSession(copied);
  writeSession([...copied, on(3, 100)], OTHER_SESSION);
  const output = (...flags: string[]): unknown =>
    runJson<{total: {tokens: Fields}}>('usage', ...flags).total.tokens['output'];
  expect([
    output(),
    output('--since', '2026-03-02'),
    output('--until', '2026-03-02'),
    output('--session', 'bbb'),
  ]).toEqual([111, 110, 11, 111]);
});
