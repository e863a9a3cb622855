import * as fc from 'fast-check';
import {describe, expect, test, vi} from 'vitest';
import {contextReport} from '../../source/analysis/context/context-report.js';
import {threadContext, type ThreadContext} from '../../source/analysis/context/thread-context.js';
import {ContextWindow} from '../../source/analysis/context/window.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {sumOf} from '../../source/base/collections.js';
import {contextPage} from '../../source/ui/context/context-page.js';
import {contextHistoryPage} from '../../source/ui/context/history-page.js';
import {sessionOf} from '../core/read.js';
import {view} from '../reading/support.js';
import {assistant, attachment, hook, record, result, user, type Fields} from '../support/records.js';
import {inHome, inProject, SESSION, writeSession} from '../support/world.js';
import {MODEL} from './support.js';

const text = (tokens: number, letter = 'x'): string => letter.repeat(tokens * 4);

/** A response to a request that read some tokens from the cache and wrote others. */
const answer = (
  read: number,
  written: number,
  block: string | Fields = 'ok',
  message: Fields = {},
  fields?: Fields,
): Fields =>
  assistant(
    block,
    {
      model: MODEL,
      usage: {output_tokens: 20, cache_read_input_tokens: read, cache_creation_input_tokens: written},
      ...message,
    },
    fields,
  );

const shell = (id: string, command: string): Fields => ({type: 'tool_use', id, name: 'Bash', input: {command}});

const shape = (system: string, tools: Record<string, number>): Fields => ({
  type: 'api-request-shape',
  shape: {
    system: [{type: 'text', text: system}],
    tools: Object.entries(tools).map(([name, size]) => ({name, description: text(size)})),
  },
});

const opening = (): Fields[] => [
  hook('SessionStart:startup', 'f1', 'sh brief.sh', {content: text(2000), stdout: text(2000)}),
  user('Fix the cart'),
  attachment('instructions', {files: [{path: inProject('CLAUDE.md'), content: text(8000)}]}),
  attachment('skill_listing', {content: `- deploy: ${text(500)}\n- docs:write: ${text(500)}`}),
  shape(text(3000), {Bash: 4000, mcp__tracker__find: 2000}),
];

function contextOf(...lines: Fields[]): ThreadContext {
  const session = sessionOf(...lines);
  return threadContext(session, session.main);
}

const hundreds = ({parts}: ThreadContext): Record<string, number> =>
  Object.fromEntries(
    parts
      .filter(({tokens}) => tokens >= 100)
      .map(({kind, name, tokens}) => [`${kind} ${name}`, Math.round(tokens / 100) * 100]),
  );

describe('one thread', () => {
  test("each request's growth is split among what was added", () => {
    const context = contextOf(
      ...opening(),
      answer(0, 20_100, shell('t1', 'make')),
      result('t1', text(1000)),
      answer(20_100, 1520),
    );
    expect(hundreds(context)).toEqual({
      'instructions CLAUDE.md': 8000,
      'tools built-in tools': 4000,
      'system system prompt': 3000,
      'hook brief.sh': 2000,
      'mcp tracker': 2000,
      'result Bash make': 1500,
      'skills skill listing': 1000,
    });
    // Written once at $3.75 a million, and read once at $0.30.
    expect(context.parts[0]!.costUsd).toBeCloseTo((context.parts[0]!.tokens * 4.05) / 1e6, 9);
  });

  test("definitions that are logged just after the first response are that request's", () => {
    const context = contextOf(user('go'), answer(0, 7040), shape(text(3000), {Bash: 4000}));
    expect(hundreds(context)).toEqual({'tools built-in tools': 4000, 'system system prompt': 3000});
  });

  test('what an older log does not name is other, and outlasts a compaction', () => {
    const context = contextOf(
      user(text(1000)),
      answer(0, 19_000, shell('t1', 'make')),
      result('t1', text(30_000)),
      answer(19_000, 30_000),
      record('system', {subtype: 'compact_boundary'}),
      user(text(500), {isCompactSummary: true}),
      answer(18_000, 500),
    );
    expect(hundreds(context)).toEqual({
      'other system prompt, tools and memory files (not in this log)': 18_000,
      'reply compaction summaries': 500,
    });
    expect([context.droppedUsd > 0, context.rebuilds]).toEqual([true, []]);
  });

  test('the parts add up to the tokens, and with the output to the cost', async () => {
    const count = fc.nat(50_000);
    const request = fc.tuple(
      count,
      count,
      count,
      fc.nat(3000),
      fc.constantFrom('result', 'prompt', 'compaction', 'shape'),
    );
    const property = fc.property(fc.array(request, {minLength: 1, maxLength: 8}), (requests) => {
      const lines = requests.flatMap(([input, read, written, size, added], index) => [
        {
          result: result(`t${index - 1}`, text(size)),
          prompt: user(text(size + 1)),
          compaction: record('system', {subtype: 'compact_boundary'}),
          shape: shape(text(size), {Bash: size}),
        }[added],
        answer(0, 0, shell(`t${index}`, 'ls'), {
          usage: {
            input_tokens: input,
            output_tokens: 100,
            cache_read_input_tokens: read,
            cache_creation_input_tokens: written,
          },
        }),
      ]);
      const {parts, tokens, outputUsd} = contextOf(...lines);
      const [input, read, written] = requests.at(-1)!;
      expect([tokens, sumOf(parts, (part) => part.tokens)]).toEqual([input + read + written, input + read + written]);
      expect(outputUsd).toBeCloseTo((requests.length * 100 * 15) / 1e6, 8);
      expect(parts.filter(({costUsd}) => costUsd < -1e-12)).toEqual([]);
    });
    await fc.assert(property, {seed: 15, numRuns: 100});
  });

  test.each<[string, () => Fields[], string]>([
    ['pause', () => [answer(0, 20_200, 'ok', {}, {timestamp: '2026-05-02T00:00:00Z'})], "the cache's 5 minutes"],
    ['model', () => [answer(0, 20_200, 'ok', {model: 'claude-opus-5'})], 'to claude-opus-5'],
    [
      'tools',
      () => [shape(text(3000), {Bash: 4000, mcp__db__query: 2000}), answer(0, 20_200)],
      '+mcp__db__query -mcp__tracker__find',
    ],
    [
      'system',
      () => [shape(text(3000, 'y'), {Bash: 4000, mcp__tracker__find: 2000}), answer(0, 20_200)],
      'system prompt',
    ],
    ['unknown', () => [answer(0, 20_200)], 'no cause'],
  ])('a cache rebuild is put down to: %s', (cause, later, detail) => {
    const {rebuilds} = contextOf(...opening(), answer(0, 20_100), user('more'), ...later());
    expect(rebuilds).toMatchObject([{cause, tokens: 20_100, detail: expect.stringContaining(detail)}]);
    expect(rebuilds[0]!.costUsd).toBeCloseTo((20_100 * (cause === 'model' ? 5.75 : 3.45)) / 1e6, 9);
  });

  test('a context that shrinks loses its oldest results, and one that is rewound its newest', () => {
    const work = (): Fields[] => [
      user('go', {parentUuid: 'start'}),
      answer(0, 12, shell('t1', 'first')),
      result('t1', text(5000)),
      answer(0, 5032, shell('t2', 'second')),
      result('t2', text(5000)),
      answer(0, 10_052),
      user('again', {parentUuid: 'end'}),
    ];
    expect(hundreds(contextOf(...work(), answer(0, 6100)))).toEqual({
      'result Bash first': 1000,
      'result Bash second': 5000,
    });
    const rewound = contextOf(...work(), answer(0, 10_090), user('undo', {parentUuid: 'end'}), answer(0, 6060));
    expect(hundreds(rewound)).toEqual({'result Bash first': 5000, 'result Bash second': 1000});
  });

  test('the work is linear, also where the context shrinks at every other request or nothing is cached', () => {
    const lines = Array.from({length: 3000}, (_, index) => [
      answer(0, 0, shell(`t${index}`, 'ls'), {
        usage: {input_tokens: 100_000 + index * 50 - (index % 2) * 200, output_tokens: 9},
      }),
      result(`t${index}`, text(30)),
    ]);
    const resize = vi.spyOn(ContextWindow.prototype, 'resize');
    contextOf(...lines.flat());
    expect(resize.mock.calls.length).toBeLessThan(3000 * 10);
    resize.mockRestore();
  });

  test('on screen, a rebuild shows what changed in the system prompt', async () => {
    const prompts = ['Be brief.\nIt is Monday.\n', 'Be brief.\nIt is Tuesday.\n'];
    const session = sessionOf(
      ...prompts.flatMap((system) => [user('go'), shape(system, {Bash: 9000}), answer(0, 9050)]),
    );
    const {texts} = await (await view(contextPage(session), 3)).openPage('system prompt changed');
    expect(texts.slice(-2)).toEqual(['- It is Monday.', '+ It is Tuesday.']);
  });

  test('on screen, a part opens its text, a call its row, and a request its own context', async () => {
    const session = sessionOf(
      ...opening(),
      answer(0, 20_100, shell('t1', 'make')),
      result('t1', text(1000)),
      answer(20_100, 1520),
    );
    const page = await view(contextPage(session));
    expect(page.header.join('\n')).toMatch(/21\.6k ┤[^]*instructions 8\.0k/);
    expect((await page.openPage('CLAUDE.md')).texts.join('')).toContain(text(100));
    expect(page.open('Bash make')).toMatchObject({place: {sessionId: SESSION, callId: 't1'}});
    expect((await (await view(contextPage(session), 2)).openPage('20.1k')).texts.join()).not.toContain('Bash make');
  });
});

describe('a history', () => {
  function writeHistory(more: () => Fields[] = () => []): void {
    for (const digit of [1, 2, 3]) {
      const failed = attachment('deferred_tools_delta', {failedMcpServers: [{name: 'db', error: 'no such program'}]});
      writeSession([failed, ...opening(), answer(0, 20_100), ...more()], `0000000${digit}-0000-4000-8000-000000000000`);
    }
  }

  test('ranks parts, and advises on what is dear or never used', async () => {
    writeHistory();
    const {parts, advice, failedServers} = await contextReport(openHistory([inHome()]));
    expect(parts[0]).toMatchObject({kind: 'instructions', pieces: 3});
    expect(advice.map(({kind}) => kind).sort()).toEqual(['hook-context', 'instructions', 'unused-server']);
    expect(advice.find(({name}) => name === 'tracker')!.change).toContain('claude mcp remove tracker');
    expect(failedServers).toEqual([{name: 'db', error: 'no such program', sessions: 3}]);
    const page = await view(contextHistoryPage);
    expect((await page.openPage('brief.sh')).texts).toHaveLength(3);
  });

  test('a server or a skill that was called is not unused', async () => {
    const calls = [
      {name: 'mcp__tracker__find', input: {}},
      {name: 'Skill', input: {skill: 'deploy'}},
    ];
    writeHistory(() => calls.map((one) => answer(20_100, 50, {type: 'tool_use', id: one.name, ...one})));
    expect((await contextReport(openHistory([inHome()]))).unused.map(({name}) => name)).toEqual(['docs:write']);
  });

  test('times permission prompts, and proposes a rule only for a harmless command', async () => {
    const at = (minute: number): Fields => ({timestamp: new Date(Date.UTC(2026, 5, 1, 0, minute)).toISOString()});
    const approved = (command: string, index: number): Fields[] => [
      answer(100, 0, shell(`t${index}`, command), {}, at(index * 3)),
      {type: 'call-started', toolUseId: `t${index}`, ...at(index * 3 + 1)},
      result(`t${index}`, 'ok', {
        permissionDecision: {decision: 'accept', source: 'user_temporary'},
        ...at(index * 3 + 2),
      }),
    ];
    writeSession([
      user('go'),
      ...Array.from({length: 11}, (_, index) =>
        approved(index < 6 ? `rm -rf ${index}` : `npm test -- ${index}`, index),
      ).flat(),
    ]);
    const {approvals, advice} = await contextReport(openHistory([inHome()]));
    expect(approvals).toMatchObject([
      {command: 'rm', approved: 6, waitMs: 360_000},
      {command: 'npm test', approved: 5},
    ]);
    expect(advice).toMatchObject([{waitMs: 300_000, change: expect.stringContaining('"Bash(npm test *)"')}]);
  });
});
