import * as fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {termsOf} from '../../source/store/search/term-writer.js';
import {assistant, call, event, failure, hook, result, user} from '../support/records.js';
import {inHome, inLogs, OTHER_SESSION, SESSION, writeLines, writeSession, writeSubagent} from '../support/world.js';
import {ask, search, snippets} from './support.js';

test.each([
  ['parseHTTPResponse', ['parsehttpresponse', 'parse', 'http', 'response']],
  ['src/cart_total.ts', ['src', 'cart', 'total', 'ts']],
  ['Ёлка CAFÉ Straße', ['елка', 'cafe', 'straße']],
  ['計画書v2', ['計画', '画書', '書', 'v2']],
  ['one One ONE', ['one']],
])('%s is indexed as %j', (text, terms) => {
  expect(termsOf(text)).toEqual(terms);
});

describe('words', () => {
  test.each([
    ['МАРШРУТИЗ', 'исправь маршрутизацию'],
    ['исправ маршрут', 'исправь маршрутизацию'],
    ['маршуртизацию', 'исправь маршрутизацию'],
    ['画書', '計画書を更新しました'],
    ['新', '計画書を更新しました'],
    ['invoice', 'call parseInvoiceTotal now'],
    ['InvoiceTotal', 'call parseInvoiceTotal now'],
    ['parseinvoicetotal', 'call parseInvoiceTotal now'],
    ['cart/refund_rules', 'see src/cart/refund_rules.py'],
    ['cafe', 'at the cafe\u0301'],
    ['ercnociliation', undefined],
    ['erconciliation', 'the reconciliation failed'],
    ['reconcilaiton', 'the reconciliation failed'],
    ['reconsilaition', 'the reconciliation failed'],
    ['c++', 'port it to C++'],
    ['=>', 'a => b'],
    ['🚀', 'ship 🚀'],
    ['--force', 'push --force'],
    ['-rf', 'rm -rf build'],
    ['ticket4712', undefined],
  ])('%s finds %s', async (query, expected) => {
    const texts = [
      'исправь маршрутизацию',
      '計画書を更新しました',
      'call parseInvoiceTotal now',
      'see src/cart/refund_rules.py',
    ];
    const more = [
      'at the cafe\u0301',
      'the reconciliation failed',
      'port it to C++',
      'plan c',
      'a => b',
      'ship 🚀',
      'push --force',
    ];
    writeSession([...texts, ...more, 'force it', 'rm -rf build', 'ticket4711'].map((text) => user(text)));
    expect(await snippets(query)).toEqual(expected ? [expected.normalize()] : []);
  });

  test('a phrase must stand together, and an exclusion removes its line', async () => {
    writeSession([user('round the total'), user('the total\n is round'), user('round the corner')]);
    expect(await snippets('"round the total"')).toEqual(['round the total']);
    expect(await snippets('"total is"')).toEqual(['the total is round']);
    expect(await snippets('round -total')).toEqual(['round the corner']);
    expect(await snippets('round -"the total"')).toEqual(['round the corner']);
  });

  test('a hit marks its match and says what was corrected', async () => {
    writeSession([user('Run the Migration twice')]);
    expect(await search('migartion')).toMatchObject([{marks: [[8, 17]], corrections: [['migartion', 'migration']]}]);
    expect(await search('migration')).toMatchObject([
      {corrections: [], source: {line: 1}, title: 'Run the Migration twice'},
    ]);
  });

  test('no query is a syntax error', async () => {
    writeSession([user('a AND b')]);
    const piece = fc.constantFrom(
      '"',
      '*',
      '(',
      ')',
      '-',
      ':',
      '^',
      "'",
      '\\',
      ' ',
      'AND',
      'NEAR',
      'a',
      'tool:',
      '語',
      '\0',
      '\uD83D',
      '¤e',
    );
    await ask((history) =>
      fc.assert(
        fc.property(fc.array(piece, {maxLength: 8}), async (pieces) => {
          expect((await history.search(pieces.join(''))).length).toBeLessThanOrEqual(1);
          expect(await history.problems()).toEqual([]);
        }),
        {seed: 1, numRuns: 300},
      ),
    );
  });
});

describe('ranking', () => {
  test('ties do not depend on the order of indexing', async () => {
    const twin = user('walrus');
    writeSession([twin]);
    await search('walrus');
    writeSession([twin], OTHER_SESSION);
    expect((await search('walrus')).map(({sessionId}) => sessionId)).toEqual([SESSION, OTHER_SESSION]);
  });

  test('what was said beats output, whole words beat prefixes, and recent beats old', async () => {
    writeSession([
      user('older walrus'),
      user('walruses'),
      call('c'),
      result('c', 'walrus output'),
      user('newer walrus'),
    ]);
    expect(await snippets('walrus')).toEqual(['newer walrus', 'older walrus', 'walrus output', 'walruses']);
  });

  test('words that stand together come first', async () => {
    writeSession([call('c'), result('c', 'cache miss'), user('a miss in the cache')]);
    expect(await snippets('cache miss')).toEqual(['cache miss', 'a miss in the cache']);
  });

  test('a noisy session does not fill the list', async () => {
    writeSession([call('c'), result('c', 'one walrus')], OTHER_SESSION);
    writeSession(Array.from({length: 200}, (_, index) => user(`walrus ${index}`)));
    const hits = await search('walrus');
    expect([hits.length, hits[1]?.sessionId]).toEqual([50, OTHER_SESSION]);
  });
});

describe('filters', () => {
  test.each([
    ['walrus tool:Bash', ['walrus command']],
    ['walrus tool:github', ['walrus issue']],
    ['failed tool:bas', ['walrus failed']],
    ['walrus is:error', ['walrus failed']],
    ['walrus -is:error tool:bash', ['walrus command']],
    ['walrus hook:guard', ['walrus checked PreToolUse:Bash node guard.mjs']],
    ['walrus agent:auditor', ['walrus audited']],
    ['walrus model:haiku', ['walrus audited']],
    ['walrus branch:hotfix', ['walrus elsewhere']],
    ['walrus project:billing', ['walrus elsewhere']],
    ['walrus skill:deploy', ['walrus elsewhere']],
    ['skill:deploy', ['deploy']],
    ['walrus until:2025-12-31', ['walrus elsewhere']],
    ['walrus since:2027-01-01', []],
  ])('%s', async (query, expected) => {
    const elsewhere = {cwd: '/work/billing', gitBranch: 'hotfix', timestamp: '2025-12-31T23:00:00Z'};
    writeSession(
      [user('walrus elsewhere', elsewhere), {...call('s', 'Skill', {skill: 'deploy'}), ...elsewhere}],
      OTHER_SESSION,
    );
    writeSession([
      user('walrus asked'),
      call('a', 'Bash', {command: 'walrus command'}),
      hook('PreToolUse:Bash', 'a', 'node guard.mjs', {stdout: 'walrus checked'}),
      failure('a', 'walrus failed'),
      call('b', 'mcp__github__search', {query: 'walrus issue'}),
    ]);
    writeSubagent('a1', [assistant('walrus audited', {model: 'claude-haiku-4-5'})], {agentType: 'auditor'});
    expect(await snippets(query)).toEqual(expected);
  });
});

describe('places', () => {
  test('spilled output leads to its call', async () => {
    writeSession([user('hi'), call('c'), result('c', 'Full output saved to: C:\\logs\\tool-results\\big.txt')]);
    const file = writeLines(inLogs(SESSION, 'tool-results', 'big.txt'), ['first', 'the walrus']);
    expect(await search('walrus')).toMatchObject([{sessionId: SESSION, callId: 'c', source: {file, line: 2}}]);
  });

  test('a legacy inline subagent is named as its timeline names it', async () => {
    writeSession([user('hi'), call('c', 'Task', {prompt: 'look'}), user('look for a walrus', {isSidechain: true})]);
    const [hit] = await search('walrus');
    expect(hit?.agentId).toBe((await ask((history) => history.session(SESSION))).subagents[0]!.id);
  });

  test('a run folder that repeats the transcript gives each row once', async () => {
    const lines = [user('walrus asked'), call('c', 'Bash', {command: 'walrus'})];
    writeSession(lines);
    writeLines(inHome('data', 'observer-tui', 'runs', SESSION, 'transcript.jsonl'), lines);
    writeLines(inHome('data', 'observer-tui', 'runs', SESSION, 'events.jsonl'), [
      event('UserPromptSubmit', SESSION, {prompt: 'walrus asked'}),
      event('PreToolUse', SESSION, {tool_name: 'Bash', tool_use_id: 'c', tool_input: {command: 'walrus'}}),
      event('Notification', SESSION, {message: 'walrus waits'}),
    ]);
    expect((await search('walrus')).map(({kind}) => kind)).toEqual(['prompt', 'tool', 'event']);
  });
});
