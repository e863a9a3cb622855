import path from 'node:path';
import {expect, test} from 'vitest';
import {openHistory} from '../../source/analysis/memory-history.js';
import {recorderFolder} from '../../source/base/app-folders.js';
import {assistant, attachment, call, event, failure, record, result, user, type Fields} from '../support/records.js';
import {OTHER_SESSION, SESSION, writeLines, writeSession, writeSubagent} from '../support/world.js';
import {countsNow, writeSettings} from './support.js';

const EXIT = {type: 'cost-state', sessionId: SESSION, totalCostUSD: 0, modelUsage: {}};
const NOTICE = '<task-notification><task-id>b1</task-id><summary>Built</summary></task-notification>';

const watch = (...events: string[]): string => writeSettings(events.map((name) => [name, '', 'node a.mjs']));
const local = (content: string, fields?: Fields): Fields =>
  record('system', {subtype: 'local_command', content, ...fields});
const killedCall = (): Fields[] => [
  user('go'),
  call('t1'),
  failure('t1', 'Outcome unknown', {toolDenialKind: 'interrupted', toolCallEnded: 'end_unknown'}),
];

test('a call in which the client was killed fired PreToolUse only, and shows a resume', async () => {
  watch('SessionStart', 'SessionEnd', 'PreToolUse', 'PostToolUseFailure', 'PostToolBatch');
  writeSession([...killedCall(), user('go on'), assistant('done')]);
  expect(await countsNow()).toEqual({
    'SessionStart:startup a.mjs': [0, 1],
    'SessionStart:resume a.mjs': [0, 1],
    'PreToolUse:Bash a.mjs': [0, 1],
  });
});

test('such a call was not denied, and did not last until the resume', async () => {
  writeSession(killedCall());
  const row = (await openHistory().session(SESSION))?.main.rows.find((found) => found.kind === 'tool');
  expect([row?.call.result?.isError, row?.call.result?.refusal, row?.call.durationMs]).toEqual([
    true,
    undefined,
    undefined,
  ]);
});

test('the total that /fork writes is no exit', async () => {
  watch('SessionStart', 'SessionEnd');
  writeSession([user('go'), assistant('done'), EXIT, local('<command-name>/fork</command-name>')]);
  expect(await countsNow()).toEqual({'SessionStart:startup a.mjs': [0, 1]});
  expect(await openHistory().session(SESSION)).toMatchObject({hasExited: false});
});

test.each([
  ['2.1.200', 1],
  ['2.1.361', 2],
])("in %s, a task's notice in the middle of a turn leaves %i prompts submitted", async (version, runs) => {
  watch('UserPromptSubmit');
  const start = [user('go'), call('t1'), result('t1')];
  const queued = {...attachment('queued_command', {prompt: NOTICE, commandMode: 'task-notification'}), version};
  writeSession([...start, queued, assistant('done')]);
  expect(await countsNow()).toEqual({'UserPromptSubmit a.mjs': [0, runs]});
});

test('a notice that is only kept in the transcript is not submitted', async () => {
  watch('UserPromptSubmit');
  writeSession([user('go'), assistant('done'), user(NOTICE, {queueTranscriptOnly: true})]);
  expect(await countsNow()).toEqual({'UserPromptSubmit a.mjs': [0, 1]});
});

test('a typed skill that runs as a subagent is expanded, and its answer ends the turn', async () => {
  watch('UserPromptExpansion', 'Stop');
  writeSession([
    user('/review all'),
    local('<local-command-stdout>Fine.</local-command-stdout>', {isForkedSkillReply: true}),
  ]);
  expect(await countsNow()).toEqual({'UserPromptExpansion:review a.mjs': [0, 1], 'Stop a.mjs': [0, 1]});
});

test('one that runs in the background ends no turn, and its notice begins one', async () => {
  watch('UserPromptExpansion', 'UserPromptSubmit', 'Stop');
  writeSession([
    user('/review'),
    local('<local-command-stdout>Begun.</local-command-stdout><forked-skill-launch>{}</forked-skill-launch>'),
    user(NOTICE, {turnOrigin: 'task_notification'}),
  ]);
  expect(await countsNow()).toEqual({'UserPromptExpansion:review a.mjs': [0, 1], 'UserPromptSubmit a.mjs': [0, 2]});
});

test('subagents from before /clear do not start again', async () => {
  watch('SubagentStart', 'SubagentStop');
  writeSession([user('go'), assistant('done')]);
  writeSubagent('running', [result('t8'), assistant('done')], {agentType: 'Explore', toolUseId: 't1'});
  writeSubagent('finished', [], {agentType: 'Explore', toolUseId: 't2'});
  expect(await countsNow()).toEqual({'SubagentStop:Explore a.mjs': [0, 1]});
  expect((await openHistory().session(SESSION))?.subagents.map(({id}) => id)).toEqual(['running']);
});

test('a call that ends after /branch fires its last hook in the branch', async () => {
  watch('PostToolUse');
  const shared = [user('go'), call('t1')];
  writeSession(shared, OTHER_SESSION);
  const ended = event('PostToolUse', SESSION, {tool_name: 'Bash', tool_use_id: 't1'});
  writeSession([...shared.map((line) => ({...line, forkedFrom: {sessionId: OTHER_SESSION}})), result('t1')]);
  writeLines(path.join(recorderFolder(), SESSION, 'events.jsonl'), [ended]);
  expect(await countsNow()).toEqual({'PostToolUse:Bash a.mjs': [0, 1]});
});
