import {appendFileSync} from 'node:fs';
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {cacheFolder} from '../../source/base/app-folders.js';
import {packageFile} from '../../source/base/package-files.js';
import {classify} from '../../source/formats/claude/classify/record.js';
import {discover} from '../../source/formats/discover.js';
import {type Entry} from '../../source/formats/entry.js';
import {Database} from '../../source/store/database.js';
import {type SearchOptions} from '../../source/store/explorer.js';
import {JobPool} from '../../source/store/job-pool.js';
import {LogIndex} from '../../source/store/log-index.js';
import {composed} from '../../source/store/search/characters.js';
import {parseQuery} from '../../source/store/search/query.js';
import {searchableOf} from '../../source/store/search/searchable.js';
import {sieveOf} from '../../source/store/search/sieve.js';
import {searchBySifting} from '../../source/store/search/sifted-search.js';
import {isWorthSifting, siftingWords} from '../../source/store/search/sifting.js';
import {termsOf} from '../../source/store/search/term-writer.js';
import {fixtureLines, mutatedRecord} from '../core/mutations.js';
import {assistant, attachment, call, failure, hook, record, result, user, type Fields} from '../support/records.js';
import {inLogs, inSession, runCli, toJsonl, writeLines, writeSession, writeSubagent} from '../support/world.js';
import {cacheText} from './support.js';

const wordsOf = (query: string): string[] => siftingWords(parseQuery(query));

function termsOfLine(line: string): string[] {
  const entries = classify(JSON.parse(line) as Fields).bodies as Entry[];
  return entries.flatMap((entry) => termsOf(composed(searchableOf(entry)?.text ?? '')));
}

const termsLostFrom = (line: string): string[] =>
  termsOfLine(line).filter((term) => !sieveOf(wordsOf(term))(Buffer.from(line)));

describe('a sieve', () => {
  test('keeps a line for every term that it is indexed under', () => {
    const reworded = [
      ...['fallback', 'server_tool_use', 'tool_use', 'new', undefined].map((type) => assistant({type})),
      ...['hook_deferred_tool', 'hook_permission_decision', 'hook_success'].map((type) => attachment(type)),
      record('system', {subtype: 'api_error', retryAttempt: 2}),
      record('system', {subtype: 'stop_hook_summary', hookErrors: ['late']}),
      user('<local-command-stdout>wal\u001B[1mrus</local-command-stdout>'),
      user('<teammate-message>wal</teammate-message><teammate-message>rus</teammate-message>'),
      hook('SessionStart', 'f', 'a.py', {
        stdout: '{"hookSpecificOutput":{"additionalContext":"\\u043c\\u0438\\u0440"}}',
      }),
    ].map((value) => JSON.stringify(value));
    expect([...fixtureLines, ...reworded, '{"a":1e999,"b":1e3,"c":1e30}'].flatMap(termsLostFrom)).toEqual([]);
    fc.assert(
      fc.property(mutatedRecord, (value) => void expect(termsLostFrom(JSON.stringify(value))).toEqual([])),
      {seed: 11, numRuns: 400},
    );
  });

  test('keeps it in any case, script, accent and width, wherever in the line it stands', () => {
    const unit = fc.constantFrom(
      ...'abZ9 -\n"\\éÉİßẞｍK²ǅжЖёЙσΣς計画がカ한ก्क🚀',
      'e\u0301',
      'и\u0306',
      'か\u3099',
      '한'.normalize('NFD'),
    );
    fc.assert(
      fc.property(fc.string({unit, maxLength: 60, size: 'max'}), (text) => {
        expect(termsLostFrom(JSON.stringify(user(text)))).toEqual([]);
      }),
      {seed: 12, numRuns: 1000},
    );
    expect(termsLostFrom(JSON.stringify(user(`${'жук '.repeat(20_000)} мир ${'long'.repeat(30)}`)))).toEqual([]);
  });

  test.each([
    ['a walrus and a narwhal', true],
    ['NARWHAL, WALRUSES', true],
    ['a walrus alone', false],
    ['wal rus narwhal', false],
    ['морж → narwhal', false],
    [String.raw`C:\\users\\narwhal`, false],
  ])('for two words answers %s with %s', (text, isKept) => {
    expect(sieveOf(['walrus', 'narwhal'])(Buffer.from(text))).toBe(isKept);
  });
});

test.each([
  ['Walrus -seal project:shop is:error', ['walrus']],
  ['parseInvoice a.b', ['invoice', 'parse']],
  ['計画書', ['計画', '画書']],
  ['the unknown', []],
  ['walrus 404', []],
  ['walrus tool:Bash', []],
  ['=>', []],
])('%s is sifted by %j', (query, words) => {
  expect(wordsOf(query)).toEqual(words);
});

const padding = (bytes: number): Fields => record('file-history-snapshot', {snapshot: '.'.repeat(bytes)});
const sessionId = (index: number): string => `0000000${index}-0000-4000-8000-000000000000`;

test('sifting is not worth it for a word on most lines', () => {
  writeSession([user('walrus'), ...Array.from({length: 200}, () => user('hello'))]);
  expect(['walrus', 'message'].map((word) => isWorthSifting(discover().files, [word]))).toEqual([true, false]);
});

describe('a sifted search', () => {
  async function bothAnswers(query: string, options: SearchOptions, paths: string[] = []): Promise<unknown[]> {
    const [logs, pool] = [discover(paths), new JobPool(false)];
    const index = new LogIndex(Database.inMemory(), pool, {paths});
    await index.terms.sessions.level(logs);
    await index.outline.sessions.level(logs);
    const sifted = await searchBySifting({logs, pool, sources: {paths}, index}, query, options);
    return [sifted?.hits, await index.search(query, options)];
  }

  const writePadding = (): string => writeSession([user('start'), padding(2 ** 21)], sessionId(9));

  test("gives the index's hits in the index's order", async () => {
    const text = fc.constantFrom('walrus', 'WALRUSES swim', 'swim, wálrus', 'seeWalrus', 'seal', 'swim');
    const second = fc.integer({min: 0, max: 9}).map((number) => Date.UTC(2026, 4, 1, 0, 0, number));
    const line = fc.tuple(text, fc.nat(6), second).map(([said, kind, at]): Fields => {
      const timestamp = new Date(at).toISOString();
      const dated = [user(said), assistant(said), call(said, 'Read', {said}), result(said, said), failure('t', said)];
      const undated = [
        {type: 'custom-title', customTitle: said},
        {...padding(9000), timestamp: undefined},
      ];
      return [...dated.map((value) => ({...value, timestamp})), ...undated][kind]!;
    });
    const files = fc.array(fc.array(line, {maxLength: 8}), {minLength: 4, maxLength: 4});
    const query = fc.constantFrom(
      'walrus',
      'wal',
      'swim walrus',
      '"walruses swim"',
      'walrus -swim',
      'walrus is:error',
      'walrus agent:main',
    );
    const options = fc.record({limit: fc.constant(2), since: second, project: fc.constant('shop')}, {requiredKeys: []});
    writePadding();
    let compared = 0;
    await fc.assert(
      fc.asyncProperty(files, query, options, async ([first, other, agent, legacy], typed, chosen) => {
        writeSession(first!);
        writeSession(other!, sessionId(1));
        writeSubagent('a1', agent!);
        writeLines(inLogs('agent-old.jsonl'), inSession(legacy!, {sessionId: sessionId(1), cwd: '/elsewhere'}));
        const [sifted, indexed] = await bothAnswers(typed, chosen);
        if (sifted === undefined) return;
        expect(sifted).toEqual(indexed);
        compared++;
      }),
      {seed: 13, numRuns: 80},
    );
    expect(compared).toBeGreaterThan(50);
  });

  test.each(['refund', 'guard hook:guard', 'test agent:main'])(
    'finds %s in run folders and event logs too',
    async (query) => {
      const [sifted, indexed] = await bothAnswers(query, {}, [packageFile('fixtures'), writePadding()]);
      expect(sifted).toEqual(indexed);
      expect(indexed).not.toEqual([]);
    },
  );

  test('leaves a misspelt word to the index, and knows that an id is nowhere', async () => {
    writePadding();
    writeSession([user('walrus')]);
    expect(await bothAnswers('walrsu', {})).toMatchObject([undefined, [{snippet: 'walrus'}]]);
    expect(await bothAnswers('ticket4711', {})).toEqual([[], []]);
  });
});

describe('the first searches of a large history', () => {
  const NAMES = ['xylophone', 'yodeller', 'zeppelin', 'quokka', 'kumquat', 'jacuzzi'];
  const writeHistory = (): string[] =>
    NAMES.map((name, index) =>
      writeSession([user('hello'), padding(12 * 2 ** 20), user(`walrus ${name}`)], sessionId(index)),
    );
  const indexedCount = (): number => NAMES.filter((_, index) => cacheText().includes(sessionId(index))).length;
  const answer = (): string => runCli(['search', 'walrus', '--json']).stdout;

  test('answer alike, and build the index between them', () => {
    const files = writeHistory();
    const first = answer();
    expect(JSON.parse(first)).toHaveLength(NAMES.length);
    expect(indexedCount()).toBeGreaterThan(0);
    expect(indexedCount()).toBeLessThan(NAMES.length / 2);
    expect(answer()).toBe(first);
    answer();
    expect(indexedCount()).toBe(NAMES.length);
    appendFileSync(files[0]!, toJsonl([user('another walrus')]));
    expect(JSON.parse(answer())).toHaveLength(NAMES.length + 1);
  });

  test('name a log that cannot be read, and a cache that cannot be written', () => {
    writeHistory();
    const broken = writeLines(inLogs(`${sessionId(8)}.jsonl`), ['not JSON']);
    writeLines(cacheFolder(), ['a file in its place']);
    const {stdout, stderr, status} = runCli(['search', 'walrus', '--json']);
    expect([status, JSON.parse(stdout).length]).toEqual([0, NAMES.length]);
    expect(stderr).toContain(`${broken}: no line could be read`);
    expect(stderr).toContain('the index cannot be kept here');
  });
});
