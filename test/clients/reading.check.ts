import {expect, test} from 'vitest';
import {writeSettings} from '../hooks/support.js';
import {CLI, inHome, inProject, runJson, writeLines} from '../support/world.js';
import {agent, bash, tool} from './support/claude-model.js';
import {startClaude} from './support/claude.js';
import {scratchEnvironment} from './support/sandbox.js';
import {
  expectAllRead,
  expectHookCounts,
  hookRunsCounted,
  hookRunsMade,
  spiesOn,
  spy,
  type Shown,
} from './support/truth.js';

test('the timeline is the conversation, down to a nested subagent', async () => {
  writeLines(inProject('CLAUDE.md'), ['Be brief.']);
  const claude = await startClaude({
    main: [tool('Write', {file_path: inProject('a.ts'), content: 'one\n'}), agent('outer'), 'All finished.'],
    outer: [agent('inner')],
    inner: [bash('echo deep')],
  });
  const {id} = await claude.ask('[play main] find the wombat');
  const {timeline, subagents} = runJson<Shown>('show', id);
  expect(timeline.map(({kind}) => kind)).toEqual(['prompt', 'tool', 'tool', 'reply']);
  expect(subagents).toMatchObject([{parentId: null}, {parentId: subagents[0]!.id}]);
  expect(runJson('search', 'wombat')).toMatchObject([{kind: 'prompt'}]);
  expectAllRead(claude.served);
});

test("a resume, a compaction and a fork add up to the client's own total", async () => {
  const claude = await startClaude({main: [bash('echo hi'), agent('inner')], inner: [bash('echo deep')]});
  const {id} = await claude.ask('[play main]');
  await claude.ask('and then', '--resume', id);
  await claude.ask('/compact', '--resume', id);
  const fork = await claude.ask('another way', '--resume', id, '--fork-session');
  expect(runJson('sessions')).toMatchObject([
    {id: fork.id, forkOf: id},
    {id, forkOf: null, prompts: 2, subagents: 1},
  ]);
  expect(runJson<{total: {costUsd: number}}>('usage').total.costUsd).toBeCloseTo(fork.costUsd, 5);
  expectAllRead(claude.served);
});

test('a stream capture is its session, alone or beside the transcript', async () => {
  writeSettings([
    ['PreToolUse', 'Bash', spy('quiet')],
    ['PostToolUse', 'Bash', spy('loud', 'echo {}'), spy('beside')],
  ]);
  const claude = await startClaude({main: [bash('echo hi'), agent('inner')], inner: [bash('echo deep')]});
  const capture = writeLines(inHome('capture.jsonl'), [await claude.stream('[play main]', '--include-hook-events')]);
  for (const paths of [[capture], [capture, inHome('.claude')]]) {
    expect(runJson('sessions', ...paths)).toMatchObject([{toolCalls: 3, subagents: 1, tokens: claude.served}]);
    expect(hookRunsCounted(['observed'], ...paths)).toEqual(hookRunsMade());
  }
});

test('a background agent is tied to its call, and its notice is no prompt', async () => {
  writeSettings(
    spiesOn([
      'UserPromptSubmit',
      'PreToolUse',
      'PostToolUse',
      'PostToolBatch',
      'SubagentStart',
      'SubagentStop',
      'Stop',
    ]),
  );
  const claude = await startClaude({main: [agent('inner', {run_in_background: true})], inner: [bash('sleep 2')]});
  await claude.stream('[play main]');
  expect(runJson('sessions')).toMatchObject([{prompts: 1, subagents: 1, toolCalls: 2}]);
  expectAllRead(claude.served);
  await expectHookCounts('observed', 'inferred');
});

test("an MCP server's calls are read, and a server that fails to start costs nothing", async () => {
  writeSettings([
    ['PostToolUse', 'mcp__observer__.*', spy('mcp')],
    ['PreToolUse', 'mcp__observer', spy('never')],
  ]);
  const claude = await startClaude({recall: [tool('mcp__observer__search', {query: 'wombat'})]});
  const earlier = await claude.ask('the wombat fix');
  const mcpServers = {
    observer: {command: process.execPath, args: [CLI, 'mcp'], env: scratchEnvironment()},
    broken: {command: 'false'},
  };
  expect(await claude.stream('[play recall]', '--mcp-config', JSON.stringify({mcpServers}))).toContain(earlier.id);
  expectAllRead(claude.served);
  expect(hookRunsMade()).toEqual({mcp: 1});
  await expectHookCounts('observed', 'inferred');
});

test('a forked skill after a resume, and a later fork, are counted once', async () => {
  writeLines(inProject('.claude', 'skills', 'review', 'SKILL.md'), ['---', 'context: fork', '---', '[play inner]']);
  const claude = await startClaude({main: [agent('inner')], inner: [bash('echo deep')]});
  const {id} = await claude.ask('[play main]');
  await claude.ask('/review', '--resume', id);
  await claude.ask('go on', '--resume', id);
  await claude.ask('another way', '--resume', id, '--fork-session');
  expect(runJson('sessions')).toHaveLength(2);
  expectAllRead(claude.served);
});
