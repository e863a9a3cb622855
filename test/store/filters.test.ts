import {appendFileSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {gzipSync} from 'node:zlib';
import {describe, expect, test} from 'vitest';
import {assistant, call, event, failure, result, user, type Fields} from '../support/records.js';
import {
  inHome,
  inLogs,
  inProject,
  OTHER_SESSION,
  runCli,
  SESSION,
  toJsonl,
  writeLines,
  writeSession,
  writeSubagent,
} from '../support/world.js';
import {ask, search, snippets} from './support.js';

const callsFound = async (query: string): Promise<unknown[]> => (await search(query)).map(({callId}) => callId).sort();
const sessionsFound = async (query: string): Promise<string[]> =>
  [...new Set((await search(query)).map(({sessionId}) => sessionId))].sort();

describe('what a session changed', () => {
  const edit = (id: string, file: string, text = 'x'): ReturnType<typeof call> =>
    call(id, 'Edit', {file_path: file, old_string: text, new_string: 'y'});

  function writeWork(): void {
    writeSession([
      user('round the refunds'),
      edit('t1', inProject('src', 'a.ts')),
      result('t1'),
      edit('t2', inProject('src', 'a.ts')),
      failure('t2', 'no match'),
      edit('t3', 'C:\\shop\\Docs\\Plan.md'),
      result('t3'),
      call('t4', 'Bash', {command: 'git commit -m "Round refunds"'}),
      result('t4', '[main 3f2a9c1] Round refunds'),
      call('t5', 'Bash', {command: 'gh pr create'}),
      result('t5', 'https://example.com/acme/shop/pull/12'),
    ]);
    writeSession(
      [
        user('what do a.ts and the refunds do?'),
        edit('u1', inProject('src', 'data.ts'), 'a.ts'),
        result('u1'),
        call('u2', 'Read', {file_path: inProject('src', 'a.ts')}),
        result('u2'),
        edit('u3', inProject('src', 'a.ts')),
        failure('u3', 'denied'),
        call('u4', 'Bash', {command: 'git log'}),
        result('u4', '3f2a9c1 https://example.com/acme/shop/pull/12'),
      ],
      OTHER_SESSION,
    );
  }

  test.each([
    ['file:a.ts', ['t1']],
    ['file:src/a.ts', ['t1']],
    ['file:src', ['t1', 'u1']],
    ['file:*.md', ['t3']],
    ['file:docs/plan.md', ['t3']],
    ['file:a.ts file:data.ts', ['t1', 'u1']],
    ['file:PLAN', ['t3']],
    ['file:ts', []],
    ['commit:3f2a', ['t4']],
    [`commit:3f2a9c1${'0'.repeat(33)}`, ['t4']],
    ['commit:"round refunds"', ['t4']],
    ['commit:9c1', []],
    ['pr:12', ['t5']],
    ['pr:#12', ['t5']],
    ['pr:shop#12', ['t5']],
    ['pr:https://example.com/acme/shop/pull/12', ['t5']],
    ['pr:1', []],
    ['pr:docs#12', []],
  ])('%s finds the calls %j, and no mention', async (query, calls) => {
    writeWork();
    expect(await callsFound(query)).toEqual(calls);
  });

  test('a hit shows what was matched', async () => {
    writeWork();
    expect([await snippets('commit:3f2a'), await snippets('pr:12')].flat()).toEqual([
      '3f2a9c1 Round refunds',
      'https://example.com/acme/shop/pull/12',
    ]);
  });

  test('beside words, such a filter keeps or drops whole sessions', async () => {
    writeWork();
    expect([await sessionsFound('refunds file:a.ts'), await sessionsFound('refunds -file:a.ts')]).toEqual([
      [SESSION],
      [OTHER_SESSION],
    ]);
  });

  test('an edit counts once its result has been written', async () => {
    const file = writeSession([user('go'), edit('t1', '/a.ts')]);
    expect(await callsFound('file:a.ts')).toEqual([]);
    appendFileSync(file, toJsonl([result('t1')]));
    expect(await snippets('file:a.ts')).toEqual(['/a.ts']);
  });
});

describe('choosing sessions and rows', () => {
  function writeTwo(): void {
    writeSession([user('walrus one'), assistant('walrus two'), call('t1', 'Grep'), failure('t1', 'walrus three')]);
    writeSubagent('a1', [user('walrus four')]);
    writeSession([user('walrus five')], OTHER_SESSION);
  }

  test.each([
    ['walrus is:prompt', ['five', 'one']],
    ['walrus is:prompt is:error', ['five', 'one', 'three']],
    ['walrus is:prompt session:bbbb', ['five']],
    ['walrus is:prompt session:aaaa session:bbbb', ['five', 'one']],
    ['walrus -session:aaaa', ['five']],
    ['walrus is:prompt client:claude', ['five', 'one']],
    ['walrus client:codex', []],
    ['walrus tool:Bash tool:Grep', ['three']],
    ['walrus\r\nfive', ['five']],
  ])('%j finds %j', async (query, words) => {
    writeTwo();
    expect((await snippets(query)).map((snippet) => snippet.split(' ')[1]).sort()).toEqual(words);
  });

  test('a hook event is a typed prompt only where no transcript tells who spoke', async () => {
    const submitted = (id: string, prompt: string): Fields => event('UserPromptSubmit', id, {prompt});
    writeSession([user('walrus typed')]);
    const file = writeLines(inHome('events.jsonl'), [
      submitted(SESSION, 'walrus typed'),
      submitted(SESSION, 'walrus relayed'),
      submitted(OTHER_SESSION, 'walrus alone'),
    ]);
    const hits = await ask((history) => history.search('walrus is:prompt'), [inLogs(), file]);
    expect(hits.map(({snippet}) => snippet.split(' ')[1]).sort()).toEqual(['alone', 'typed']);
  });

  test('an id, or its start, finds its session before the rows that mention it', async () => {
    writeSession([user(`see ${OTHER_SESSION}`)]);
    writeSession([user('hello')], OTHER_SESSION);
    for (const query of [OTHER_SESSION, OTHER_SESSION.slice(0, 8).toUpperCase()]) {
      expect(await search(query)).toMatchObject([
        {sessionId: OTHER_SESSION, title: 'hello', label: 'session'},
        {sessionId: SESSION, kind: 'prompt'},
      ]);
    }
  });

  test("a log's name or path finds its session, and a subagent's id the subagent", async () => {
    const file = writeSession([user('hello')]);
    const agentFile = writeSubagent('a0123456789abcdef', [user('look')]);
    for (const query of [`${SESSION}.jsonl`, file]) expect(await search(query)).toMatchObject([{label: 'session'}]);
    for (const query of ['a0123456789abcdef', 'agent-a012345', agentFile])
      expect(await search(query)).toMatchObject([{sessionId: SESSION, agentId: 'a0123456789abcdef'}]);
  });

  test.each([
    ['kind:prompt', /kind: is not a filter/],
    ['is:slow', /is: takes error or prompt/],
    ['client:emacs', /client: takes .*codex/],
  ])('%s is refused by name', (query, message) => {
    writeSession([user('find the prompt')]);
    expect(runCli(['search', query])).toMatchObject({status: 2, stderr: expect.stringMatching(message)});
  });

  test('text that only looks like a filter is found', async () => {
    writeSession([user('run test:unit against node:fs at file:///tmp')]);
    expect([await snippets('test:unit'), await snippets('node:fs'), await snippets('file:///tmp')].flat()).toHaveLength(
      3,
    );
  });
});

test('a hit that will be shared shows no part of a secret', async () => {
  writeSession([user(`password: "${'x7Qp'.repeat(20)}" is for the walrus`)]);
  const [hit] = await search('walrus', {masksSecrets: true});
  expect(JSON.stringify(hit)).toContain('walrus');
  expect(JSON.stringify(hit)).not.toContain('x7Qp');
});

test('hits are read back from a log that was compressed', async () => {
  const file = writeSession([user('hello'), assistant('a walrus')]);
  await search('walrus');
  writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
  rmSync(file);
  expect(await search('walrus')).toMatchObject([{snippet: 'a walrus', source: {file: `${file}.gz`, line: 2}}]);
});
