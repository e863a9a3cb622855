import {expect, test} from 'vitest';
import {percentile} from '../../source/analysis/hooks/hook-rows.js';
import {UNNAMED_SCRIPT} from '../../source/analysis/hooks/tally.js';
import {firingsOf} from '../../source/analysis/hooks/hook-uses.js';
import {hooksReport} from '../../source/analysis/hooks/hooks-report.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {assistant, call, event, failure, hook, record, result, user, type Fields} from '../support/records.js';
import {
  inHome,
  inProject,
  OTHER_SESSION,
  runCli,
  runJson,
  SESSION,
  writeLines,
  writeSession,
  writeSubagent,
} from '../support/world.js';
import {backdated, countsNow, hooksOf, rowsNow, writeSettings} from './support.js';

const logged = (name: string, fields: Fields): Fields => ({
  ts: record('clock')['timestamp'],
  hook: name,
  session: SESSION,
  outcome: 'allow',
  ...fields,
});

test('a call fires the events that its result allows', async () => {
  writeSettings(['PreToolUse', 'PostToolUse', 'PostToolUseFailure'].map((name) => [name, 'Bash', 'node a.mjs']));
  writeSession([
    user('go'),
    call('ran'),
    result('ran'),
    call('failed'),
    failure('failed', 'Exit code 1'),
    call('denied'),
    failure('denied', 'no', {toolDenialKind: 'user-rejected'}),
    call('invalid'),
    failure('invalid', '<tool_use_error>bad input</tool_use_error>'),
  ]);
  expect(await countsNow()).toEqual({
    'PreToolUse:Bash a.mjs': [0, 3],
    'PostToolUse:Bash a.mjs': [0, 1],
    'PostToolUseFailure:Bash a.mjs': [0, 1],
  });
});

test('starts, prompts, stops and compactions are inferred once, beside what was recorded', async () => {
  writeSettings([
    ['SessionStart', 'startup|compact', 'node a.mjs'],
    ['UserPromptSubmit', '', 'node a.mjs'],
    ['Stop', '', 'node a.mjs', 'node b.mjs'],
    ['PreCompact', 'auto', 'node a.mjs'],
  ]);
  writeSession([
    hook('SessionStart:startup', 'f0', 'node a.mjs'),
    user('one'),
    hook('UserPromptSubmit', 'f1', 'node a.mjs'),
    assistant('looking'),
    call('t1'),
    result('t1'),
    assistant('done'),
    hook('Stop', 'f2', 'node a.mjs'),
    record('system', {subtype: 'compact_boundary', compactMetadata: {trigger: 'auto'}}),
    user('two'),
    assistant('half'),
    user('[Request interrupted by user]'),
    user('three'),
    assistant('done'),
  ]);
  expect(await countsNow()).toEqual({
    'SessionStart:startup a.mjs': [1, 0],
    'SessionStart:compact a.mjs': [0, 1],
    'PreCompact:auto a.mjs': [0, 1],
    'UserPromptSubmit a.mjs': [1, 2],
    'Stop a.mjs': [1, 1],
    'Stop b.mjs': [0, 2],
  });
});

test('an event log adds its own firings and doubles none', async () => {
  writeSettings(['SessionStart', 'UserPromptSubmit', 'Stop', 'Notification'].map((name) => [name, '', 'node a.mjs']));
  const start = event('SessionStart', SESSION, {source: 'resume'});
  writeSession([user('go'), assistant('done')]);
  writeLines(inHome('data', 'observer-tui', 'runs', SESSION, 'events.jsonl'), [
    start,
    event('UserPromptSubmit', SESSION, {prompt: 'go'}),
    event('Stop', SESSION),
    event('Notification', SESSION, {notification_type: 'idle_prompt'}),
  ]);
  expect(await countsNow()).toEqual({
    'SessionStart:resume a.mjs': [0, 1],
    'UserPromptSubmit a.mjs': [0, 1],
    'Stop a.mjs': [0, 1],
    'Notification:idle_prompt a.mjs': [0, 1],
  });
});

test('every kind of handler is named, and a status message or a bare program leads back to its own', async () => {
  writeSettings([
    [
      'PreToolUse',
      'Bash',
      {command: 'node a.mjs', statusMessage: 'Checking…'},
      {command: 'python3', args: ['${CLAUDE_PROJECT_DIR}/b c.py']},
      {command: 'node git.mjs', if: 'Bash(git *)'},
      {type: 'http', url: 'https://hooks.example/pre'},
      {type: 'mcp_tool', server: 'audit', tool: 'log'},
    ],
  ]);
  writeSession([
    user('go'),
    call('t1'),
    hook('PreToolUse:Bash', 't1', 'Checking…'),
    hook('PreToolUse:Bash', 't1', 'python3'),
    result('t1'),
  ]);
  expect(await countsNow()).toEqual({
    'PreToolUse:Bash a.mjs': [1, 0],
    'PreToolUse:Bash b c.py': [1, 0],
    'PreToolUse:Bash https://hooks.example/pre': [0, 1],
    'PreToolUse:Bash mcp:audit:log': [0, 1],
  });
});

test('an identical handler in two settings files runs once', async () => {
  writeSettings([['PreToolUse', 'Bash', 'node a.mjs']]);
  writeSettings([['PreToolUse', '*', 'node a.mjs']], inHome('.claude', 'settings.json'));
  writeSession([user('go'), call('t1'), result('t1')]);
  expect(await countsNow()).toEqual({'PreToolUse:Bash a.mjs': [0, 1]});
});

test("a skill's and an agent's hooks run only while it is active", async () => {
  const define = (file: string, hooks: Fields): string =>
    backdated(writeLines(inProject('.claude', file), ['---', `hooks: ${JSON.stringify(hooks)}`, '---']));
  define(
    'skills/deploy/SKILL.md',
    hooksOf([['PreToolUse', 'Bash', 'node skill.mjs', {command: 'node once.mjs', once: true}]]),
  );
  define(
    'agents/coder.md',
    hooksOf([
      ['PreToolUse', 'Read', 'node agent.mjs'],
      ['Stop', '', 'node end.mjs'],
    ]),
  );
  const lines = [
    user('go'),
    call('t0'),
    result('t0'),
    call('r0', 'Read'),
    result('r0'),
    call('s', 'Skill', {skill: 'deploy'}),
    result('s'),
  ];
  writeSession([
    ...lines,
    call('t1'),
    result('t1'),
    user('more'),
    call('t2'),
    result('t2'),
    call('a', 'Agent', {}),
    result('a'),
  ]);
  writeSubagent('a1', [user('task'), call('r1', 'Read'), result('r1'), assistant('done')], {
    agentType: 'coder',
    toolUseId: 'a',
  });
  expect(await countsNow()).toEqual({
    'PreToolUse:Bash skill.mjs': [0, 2],
    'PreToolUse:Bash once.mjs': [0, 1],
    'PreToolUse:Read agent.mjs': [0, 1],
    'SubagentStop:coder end.mjs': [0, 1],
  });
  const history = openHistory();
  const firings = firingsOf(await history.session(SESSION), await history.configuration(inProject()));
  expect(firings.filter(({agentId}) => agentId).map(({turn}) => turn)).toEqual([2, 2]);
});

test("a project's own log cancels inference, by call id or by time, and counts a block once", async () => {
  writeSettings([
    ['PreToolUse', 'Bash', 'python hooks/write-guard.py'],
    ['Stop', '', 'python hooks/gate.py'],
  ]);
  const pre = {event: 'PreToolUse', tool: 'Bash'};
  const first = [user('go'), call('t1')];
  const lines = [logged('WriteGuardHook', pre), logged('write_guard', {...pre, tool_call_id: 't2', outcome: 'block'})];
  writeSession([
    ...first,
    result('t1'),
    call('t2'),
    failure('t2', 'PreToolUse:Bash hook error: denied'),
    call('t3'),
    result('t3'),
    assistant('done'),
  ]);
  writeLines(inProject('data', 'hook-invocations.jsonl'), [...lines, logged('gate', {event: 'Stop'})]);
  expect(await countsNow()).toEqual({'PreToolUse:Bash hooks/write-guard.py': [2, 1], 'Stop hooks/gate.py': [1, 0]});
  expect((await rowsNow()).map(({blocks}) => blocks).sort()).toEqual([0, 1]);
});

test('a block that names no command is shown, and is not an observed run', async () => {
  writeSession([user('go'), call('t1'), failure('t1', 'PreToolUse:Bash hook error: denied')]);
  expect(await rowsNow()).toMatchObject([{script: UNNAMED_SCRIPT, observed: 0, blocks: 1}]);
});

test('a firing adds the time of its slowest script that is not async', async () => {
  writeSettings([['PreToolUse', '', {command: 'node late.mjs', async: true}]]);
  const runs = (id: string, times: Fields): Fields[] =>
    Object.entries(times).map(([name, durationMs]) => hook('PreToolUse:Bash', id, `node ${name}.mjs`, {durationMs}));
  writeSession([
    user('go'),
    call('t1'),
    ...runs('t1', {a: 100, b: 40, late: 900}),
    call('t2'),
    ...runs('t2', {a: 10, b: 30, late: 900}),
  ]);
  expect(Object.fromEntries((await rowsNow()).map(({script, addedMs}) => [script, addedMs]))).toEqual({
    'a.mjs': 100,
    'b.mjs': 30,
    'late.mjs': 0,
  });
});

test('percentiles are by nearest rank', () => {
  const times = Array.from({length: 20}, (_, index) => 20 - index);
  expect([percentile(times, 0.5), percentile(times, 0.95), percentile([], 0.5)]).toEqual([10, 19, null]);
});

test('what a fork copied counts once, observed or inferred', async () => {
  writeSettings([
    ['PreToolUse', 'Bash', 'node a.mjs', 'node b.mjs'],
    ['SessionStart', 'startup', 'node a.mjs'],
  ]);
  const copied = [user('go'), call('t1'), hook('PreToolUse:Bash', 't1', 'node a.mjs'), result('t1')];
  writeSession(copied);
  writeSession([...copied, call('t2'), result('t2')], OTHER_SESSION);
  expect(await countsNow()).toEqual({
    'PreToolUse:Bash a.mjs': [1, 1],
    'PreToolUse:Bash b.mjs': [0, 2],
    'SessionStart:startup a.mjs': [0, 1],
  });
});

test('hooks that are switched off infer nothing and are listed', async () => {
  writeSettings([['PreToolUse', 'Bash', 'node a.mjs']], undefined, {disableAllHooks: true});
  writeSession([user('go'), call('t1'), result('t1')]);
  expect(await hooksReport(openHistory())).toMatchObject({rows: [], idle: [{script: 'a.mjs', idle: 'disabled'}]});
});

test('the command lists never-seen hooks in its table, and in JSON only with --all', () => {
  const file = writeSettings([
    ['PreToolUse', 'Bash', 'node a.mjs'],
    ['PreToolUse', 'WebFetch', 'node idle.mjs'],
  ]);
  writeSession([user('go'), call('t1'), result('t1')]);
  expect(runJson('hooks')).toMatchObject([
    {
      event: 'PreToolUse',
      matcher: 'PreToolUse:Bash',
      script: 'a.mjs',
      commands: ['node a.mjs'],
      observed: 0,
      inferred: 1,
      p95Ms: null,
      configured: [{pattern: 'Bash', scope: 'project', file}],
      days: [{day: '2026-05-01', observed: 0, inferred: 1}],
    },
  ]);
  expect(runJson('hooks', '--all').map((row) => row['idle'])).toEqual([undefined, 'never seen']);
  expect(runCli(['hooks']).stdout).toMatch(/~ inferred.*idle\.mjs +never seen/s);
});
