import {execFileSync, spawnSync} from 'node:child_process';
import {cpSync, rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {packageFile} from '../../source/base/package-files.js';
import {assistant, call, result, user, type Fields} from '../support/records.js';
import {inHome, inLogs, inProject, runCli, runJson, SESSION, writeSession, writeSubagent} from '../support/world.js';
import {loggedErrors, payloadOf, read, readJsonl, SILENT} from './support.js';

type Settings = {hooks: Record<string, Array<{hooks: Array<{command: string; args: string[]}>}>>};
type Shown = {subagents: Fields[]; timeline: Array<{kind: string; text: string}>};

/** Runs an event's hooks from the settings, as Claude Code does. */
function fireInstalled(name: string, fields?: Fields): void {
  const groups = (JSON.parse(read(inHome('.claude', 'settings.json'))) as Settings).hooks[name]!;
  for (const {command, args} of groups.flatMap(({hooks}) => hooks)) {
    const options = {cwd: inProject(), input: payloadOf(name, fields), encoding: 'utf8'} as const;
    expect(spawnSync(command, args, options)).toMatchObject(SILENT);
  }
}

test("a session replayed through the installed hooks opens after the package and Claude Code's logs are gone", () => {
  // A folder name that a shell would act on.
  process.env['XDG_DATA_HOME'] = inHome(`it's "my" $(data)`);
  cpSync(packageFile('dist'), inHome('_npx', 'dist'), {recursive: true});
  execFileSync(process.execPath, [inHome('_npx', 'dist', 'cli.cjs'), 'install', '--yes']);
  rmSync(inHome('_npx'), {recursive: true});

  const task = {subagent_type: 'auditor', prompt: 'Audit it'};
  const outer = {tool_name: 'Agent', tool_use_id: 't1', tool_input: task};
  const agent = {agent_id: 'a1', agent_type: 'auditor'};
  const inner = {...agent, tool_name: 'Bash', tool_use_id: 't2', tool_input: {command: 'ls'}};
  const opening = [user('Check the totals'), call('t1', 'Agent', task)];
  writeSession(opening);
  fireInstalled('SessionStart', {source: 'startup'});
  fireInstalled('UserPromptSubmit', {prompt: 'Check the totals'});
  fireInstalled('PreToolUse', outer);
  fireInstalled('SubagentStart', agent);
  fireInstalled('PreToolUse', inner);
  fireInstalled('PostToolUse', {...inner, tool_response: 'ok'});
  const lines = [user('Audit it'), call('t2'), result('t2'), assistant('It drops pennies')];
  const transcript = writeSubagent('a1', lines, {agentType: 'auditor', toolUseId: 't1'});
  fireInstalled('SubagentStop', {...agent, agent_transcript_path: transcript});
  fireInstalled('PostToolUse', {...outer, tool_response: {agentId: 'a1'}});
  writeSession([...opening, result('t1'), assistant('Rounding is wrong')]);
  fireInstalled('Stop');
  fireInstalled('SessionEnd', {reason: 'other'});
  expect(runJson('sessions')).toMatchObject([{id: SESSION, prompts: 1, toolCalls: 2}]);

  rmSync(inLogs(), {recursive: true});
  expect(runJson('sessions')).toMatchObject([
    {id: SESSION, project: inProject(), prompts: 1, toolCalls: 2, unreadLines: 0},
  ]);
  const {subagents, timeline} = runJson<Shown>('show', SESSION);
  expect(subagents).toMatchObject([{id: 'a1', type: 'auditor', toolUseId: 't1'}]);
  const rows = timeline.filter(({kind}) => ['prompt', 'tool', 'reply'].includes(kind));
  expect(rows).toMatchObject([{text: 'Check the totals'}, {kind: 'tool'}, {text: 'Rounding is wrong'}]);
  expect(runJson<Shown>('show', SESSION, '--agent', 'a1').timeline.map(({text}) => text)).toContain('It drops pennies');
  expect(runJson('doctor').filter(({severity}) => severity !== 'info')).toEqual([]);
});

test('the installed copy writes an episode with no package beside it', () => {
  runCli(['install', '--yes', '--episodes-dir', inHome('episodes')]);
  const total = {
    type: 'cost-state',
    sessionId: SESSION,
    totalCostUSD: 1,
    modelUsage: {'gpt-5': {outputTokens: 9, costUSD: 1}},
  };
  writeSession([user('first'), assistant('one'), total, user('Add an export'), assistant('done')]);
  fireInstalled('Stop');
  expect(loggedErrors()).toEqual([]);
  expect(readJsonl(inHome('episodes', 'episodes-2026-05.jsonl'))[0]).toMatchObject({task_id: SESSION});
});
