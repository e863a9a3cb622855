import {readFileSync, statSync, writeFileSync} from 'node:fs';
import * as fc from 'fast-check';
import {marked} from 'marked';
import {expect, test} from 'vitest';
import {fenced, inline, prose} from '../../source/analysis/export/markdown-text.js';
import {assistant, call, hook, result, user} from '../support/records.js';
import {inHome, runCli, SESSION, writeSession, writeSubagent} from '../support/world.js';

const KEY = `ghp_${'q7Zk2Lw9X'.repeat(4)}`;

function writeStory(): string {
  const file = writeSession([
    user(`Deploy with ${KEY}`),
    call('t1', 'mcp__db__login', {user: 'ann', password: 'swordfish'}),
    hook('PreToolUse:mcp__db__login', 't1', `node guard.mjs --token ${KEY}`),
    result('t1', 'postgres://app:opensesame@db.example/shop'),
    call('t2', 'Edit', {file_path: 'a.ts', old_string: 'one\ntwo', new_string: 'one\nthree'}),
    call('t3', 'Agent', {description: `review ${KEY}`, subagent_type: 'reviewer'}),
    assistant('**Done**:\n\n```ts\nlet a: Array<string>;\n```'),
  ]);
  writeSubagent('a1', [user('Review it'), assistant('Looks fine')], {agentType: 'reviewer', toolUseId: 't3'});
  return file;
}

test.each(['markdown', 'json'])('%s holds the subagents and no secret, and says how many were masked', (format) => {
  writeStory();
  const {stdout, stderr, status} = runCli(['export', 'aaaa', '--format', format]);
  expect([status, stderr]).toEqual([0, 'observer-tui: masked 3 secrets\n']);
  expect(stdout).toContain('Looks fine');
  expect(stdout).not.toMatch(/ghp_|swordfish|opensesame/);
  expect(runCli(['export', 'aaaa', '--format', format, '--keep-secrets']).stdout).toContain('swordfish');
});

test('JSON has the shape of show, and a timeline for each subagent', () => {
  writeStory();
  expect(JSON.parse(runCli(['export', SESSION, '--format', 'json']).stdout)).toMatchObject({
    session: {id: SESSION, title: 'Deploy with [masked]', toolCalls: 3},
    subagents: [{id: 'a1', toolUseId: 't3', timeline: [{text: 'Review it'}, {text: 'Looks fine'}]}],
    timeline: [{kind: 'prompt'}, {input: {user: 'ann', password: '[masked]'}}, {}, {agentIds: ['a1']}, {kind: 'reply'}],
  });
});

test("Markdown keeps a reply's formatting and shows an edit as a diff", () => {
  writeStory();
  const {stdout} = runCli(['export', SESSION]);
  expect(stdout).toContain('> **Done**:\n\n```ts\nlet a: Array<string>;\n```');
  expect(stdout).toContain('```diff\n one\n-two\n+three\n```');
});

test('a title that was cut inside a password gives none of it away', () => {
  writeSession([user(`${'word '.repeat(19)}redis://app:opensesame-and-much-more@db.example`)]);
  expect(runCli(['export', SESSION]).stdout).not.toContain('opensesame');
});

test('no log text becomes HTML, an image or a heading of the document', async () => {
  const pieces = [
    '<img src=x>',
    '<script>',
    '![a](http://x/y)',
    '![a]',
    '[a]: http://x/y',
    '[a](javascript:b)',
    '<!--',
  ];
  const syntax = [
    '```',
    '````',
    '~~~',
    '`',
    '\\',
    '\n',
    '\n\n',
    '\r',
    '    ',
    '- ',
    '> ',
    '# ',
    '|',
    '|-|',
    'http://x/',
    '!',
    '\u0000',
  ];
  const texts = fc.array(fc.constantFrom(...pieces, ...syntax), {maxLength: 25}).map((parts) => parts.join(''));
  await fc.assert(
    fc.property(texts, (text) => {
      const document = [`a ${inline(text)}`, ...prose(text), fenced(text, text), '# end'].join('\n\n');
      expect(marked.parse(document)).not.toMatch(/<img|<script|<!--|href="javascript/);
      const headings = marked.lexer(document).filter(({type}) => type === 'heading');
      expect(headings.map(({raw}) => raw)).toEqual(['# end']);
    }),
    {seed: 1, numRuns: 3000},
  );
});

test('the output file is private, and is replaced only with --force', () => {
  const log = writeStory();
  const file = inHome('out.md');
  const exportTo = (...args: string[]): number | null => runCli(['export', SESSION, '--output', ...args]).status;
  writeFileSync(file, 'mine', {mode: 0o644});
  expect([exportTo(file), readFileSync(file, 'utf8')]).toEqual([2, 'mine']);
  expect([exportTo(file, '--force'), exportTo('new.md'), exportTo(log, '--force')]).toEqual([0, 0, 2]);
  expect(readFileSync(file, 'utf8')).toMatch(/^# Deploy/);
  expect([file, inHome('new.md')].map((written) => statSync(written).mode & 0o777)).toEqual([0o600, 0o600]);
});

test.each([
  [[], 'ID is missing'],
  [['ffff'], 'no session has the id ffff'],
  [[SESSION, '--since', '3d'], '--since does not go with --format markdown'],
  [[SESSION, '--output', 'none/out.md'], 'cannot write none/out.md: no such file or folder'],
])('export %j is refused', (args, message) => {
  writeStory();
  expect(runCli(['export', ...args])).toMatchObject({status: 2, stdout: '', stderr: expect.stringContaining(message)});
});

test.each(['markdown', 'json'])('no cut or flattened copy of a secret is left in %s', (format) => {
  const pair = (value: string): string => `- name: DB_PASSWORD\n  value: ${value}`;
  const patch = {structuredPatch: [{oldStart: 1, newStart: 1, lines: ['+API_KEY=Zq8patch1aa']}]};
  const opening = [
    user(`${pair('Zq8title1aa')}\n${'and more '.repeat(30)}`),
    call('t1', 'Edit', {file_path: '/a.env', old_string: 'x', new_string: 'API_KEY=Zq8patch1aa'}),
    result('t1', 'ok', {toolUseResult: patch}),
    call('t2', 'ExitPlanMode', {plan: 'Set TOKEN=Zq8plan1aaaa'}),
    result('t2'),
    call('t3', 'mcp__db__connect', {password: 'Zq8input1aa'}),
    hook('PreToolUse:mcp__db__connect', 't3', `${'true && '.repeat(6)}curl -u ci:Zq8hook1aa https://example.com`),
    call('t4', 'Agent', {prompt: pair('Zq8lost1aa')}),
    result('t4', 'Done', {toolUseResult: {agentId: 'gone', status: 'completed'}}),
    call('t5', 'Agent', {prompt: `${'a '.repeat(90)}SECRET="Zq8task1aa with spaces in it"`}),
  ];
  writeSubagent('a1', [user(`${'a '.repeat(90)}SECRET="Zq8task1aa with spaces in it"`)], {toolUseId: 't5'});
  writeSession(opening);
  const {stdout} = runCli(['export', SESSION, '--format', format]);
  expect(stdout).toContain('masked');
  expect(stdout.match(/Zq8\w*/g)).toBeNull();
});
