import {expect, test} from 'vitest';
import {sortRows} from '../../source/analysis/hooks/hook-order.js';
import {rowLabel} from '../../source/analysis/hooks/hook-rows.js';
import {rollUp} from '../../source/analysis/hooks/roll-ups.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {assistant, call, event, failure, hook, record, result, user, type Fields} from '../support/records.js';
import {inHome, inProject, OTHER_SESSION, SESSION, writeLines, writeSession} from '../support/world.js';
import {backdated, countsNow, hooksOf, rowsNow, writeSettings} from './support.js';

const EXIT = {type: 'cost-state', sessionId: SESSION, totalCostUSD: 0, modelUsage: {}};

function writeSkillHook(): void {
  const hooks = JSON.stringify(hooksOf([['PreToolUse', 'Bash', 'node skill.mjs']]));
  backdated(writeLines(inProject('.claude', 'skills', 'deploy', 'SKILL.md'), ['---', `hooks: ${hooks}`, '---']));
}

const withSkill = (): Fields[] => [
  user('go'),
  call('s', 'Skill', {skill: 'deploy'}),
  result('s'),
  call('t1'),
  result('t1'),
  assistant('done'),
];

test('PostToolBatch fires once for each response with calls, unless the user stopped them', async () => {
  writeSettings([['PostToolBatch', '', 'node a.mjs']]);
  const inResponse = (id: string): Fields =>
    assistant({type: 'tool_use', id, name: 'Bash', input: {}}, {id: 'msg-both'});
  writeSession([
    user('go'),
    inResponse('t1'),
    result('t1'),
    inResponse('t2'),
    result('t2'),
    call('t3'),
    failure('t3', '<tool_use_error>bad input</tool_use_error>'),
    call('t4'),
    failure('t4', 'no', {toolDenialKind: 'user-rejected'}),
    user('[Request interrupted by user for tool use]'),
  ]);
  expect(await countsNow()).toEqual({'PostToolBatch a.mjs': [0, 2]});
});

test.each([
  ['2.1.359', 'text_not_found', 1],
  ['2.1.361', 'text_not_found', 2],
  ['2.2.0', 'text_repeated', 2],
  ['2.1.361', 'no_change', 1],
])('in %s, an edit refused for %s leaves %i PreToolUse runs in all', async (version, reason, runs) => {
  writeSettings(['PreToolUse', 'PostToolUseFailure'].map((name) => [name, '', 'node a.mjs']));
  const refused = failure('t2', '<tool_use_error>no</tool_use_error>', {version, toolResultFileRefusal: {reason}});
  writeSession([user('go'), call('t1', 'Edit'), result('t1'), call('t2', 'Edit'), refused]);
  expect(await countsNow()).toEqual({'PreToolUse:Edit a.mjs': [0, runs]});
});

test('a total that opens a log, or follows the history that a branch copied, is no exit', async () => {
  writeSettings([['SessionEnd', '', 'node a.mjs']]);
  const forkedFrom = {sessionId: OTHER_SESSION};
  writeSession([EXIT, user('go', {forkedFrom}), assistant('done', {}, {forkedFrom}), EXIT]);
  expect(await countsNow()).toEqual({});
  expect(await openHistory().session(SESSION)).toMatchObject({hasExited: false});
});

test("an exit ends the session and a skill's hooks, and what follows is a resume", async () => {
  writeSettings(['SessionStart', 'SessionEnd'].map((name) => [name, '', 'node a.mjs']));
  writeSkillHook();
  writeSession([...withSkill(), EXIT, EXIT, user('again'), call('t2'), result('t2'), assistant('done'), EXIT]);
  expect(await countsNow()).toEqual({
    'SessionStart:startup a.mjs': [0, 1],
    'SessionStart:resume a.mjs': [0, 1],
    'SessionEnd a.mjs': [0, 2],
    'PreToolUse:Bash skill.mjs': [0, 1],
  });
});

test("a fork starts once, without its parent's skill", async () => {
  writeSettings([['SessionStart', '', 'node a.mjs']]);
  writeSkillHook();
  const copied = withSkill();
  writeSession(copied);
  writeSession([...copied, user('another way'), call('t2'), result('t2')], OTHER_SESSION);
  expect(await countsNow()).toEqual({
    'SessionStart:startup a.mjs': [0, 1],
    'SessionStart:fork a.mjs': [0, 1],
    'PreToolUse:Bash skill.mjs': [0, 1],
  });
});

test('compaction fires SubagentStop with no type, and starts no subagent', async () => {
  writeSettings([
    ['SubagentStop', '', 'node any.mjs'],
    ['SubagentStop', 'Explore', 'node explore.mjs'],
  ]);
  const opening = [user('go'), assistant('done')];
  const stop = event('SubagentStop', SESSION, {agent_id: 'a1', agent_type: ''});
  writeSession([...opening, record('system', {subtype: 'compact_boundary', compactMetadata: {trigger: 'manual'}})]);
  expect(await countsNow()).toEqual({'SubagentStop any.mjs': [0, 1]});
  writeLines(inHome('data', 'observer-tui', 'runs', SESSION, 'events.jsonl'), [stop]);
  expect(await countsNow()).toEqual({'SubagentStop any.mjs': [0, 1]});
  expect((await openHistory().session(SESSION)).subagents).toEqual([]);
});

test("two plugins' scripts stay apart, and roll up by plugin", async () => {
  const command = 'sh ${CLAUDE_PLUGIN_ROOT}/hooks/run.sh';
  const plugins = Object.fromEntries(
    ['alpha', 'beta'].map((name) => {
      const hooks = hooksOf([
        ['UserPromptSubmit', '', command],
        ['PreToolUse', '', command],
      ]);
      backdated(writeLines(inHome(name, 'hooks', 'hooks.json'), [{hooks}]));
      return [`${name}@market`, [{scope: 'user', installPath: inHome(name)}]];
    }),
  );
  backdated(writeLines(inHome('.claude', 'plugins', 'installed_plugins.json'), [{version: 2, plugins}]));
  writeSettings([], undefined, {enabledPlugins: {'alpha@market': true, 'beta@market': true}});
  writeSession([user('go'), call('t1'), result('t1')]);
  const totals = async (axis: 'script' | 'plugin'): Promise<unknown> =>
    rollUp(await rowsNow(), axis).map(({script, inferred}) => [script, inferred]);
  expect(await totals('script')).toEqual([
    ['plugin:alpha/hooks/run.sh', 2],
    ['plugin:beta/hooks/run.sh', 2],
  ]);
  expect(await totals('plugin')).toEqual([
    ['alpha', 2],
    ['beta', 2],
  ]);
});

test('a hook with few timed runs is ranked by what all of them are likely to have taken', async () => {
  writeSettings([['PreToolUse', '', 'node slow.mjs']]);
  const calls = Array.from({length: 20}, (_, index) => [call(`t${index}`), result(`t${index}`)]).flat();
  writeSession([
    user('go'),
    ...calls,
    hook('PreToolUse:Bash', 't0', 'node slow.mjs', {durationMs: 4700}),
    hook('Stop', 'f', 'node once.mjs', {durationMs: 9000}),
  ]);
  expect(sortRows(await rowsNow(), 'time')).toMatchObject([
    {script: 'slow.mjs', untimedRuns: 19},
    {script: 'once.mjs'},
  ]);
});

test("an inline hook's password is in neither its label nor its command", async () => {
  writeSession([user('go'), hook('Stop', 'f', 'curl -s https://ci:Zx9hunter22@hooks.example/done')]);
  const [row] = await rowsNow();
  expect([rowLabel(row!), ...row!.commands]).toEqual(Array(2).fill('curl -s https://ci:[masked]@hooks.example/done'));
});
