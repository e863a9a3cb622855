import {utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {firingsOf} from '../../source/analysis/hooks/hook-uses.js';
import {hooksReport} from '../../source/analysis/hooks/hooks-report.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {assistant, call, event, hook, record, result, user, type Fields} from '../support/records.js';
import {inHome, inProject, OTHER_SESSION, SESSION, writeLines, writeSession} from '../support/world.js';
import {countsNow, writeSettings, type Group} from './support.js';

const RECORDER = 'node /data/observer-tui/recorder/observer-tui.cjs record';
const inRun = (name: string): string => inHome('data', 'observer-tui', 'runs', SESSION, name);

function writeNewSettings(groups: readonly Group[]): void {
  utimesSync(writeSettings(groups), new Date('2030-01-01'), new Date('2030-01-01'));
}

const guessesNow = async (): Promise<Array<[string, number]>> =>
  (await hooksReport(openHistory())).guessed.map((row) => [row.script, row.inferredFromNewerSettings]);

test('a hook added after a session is a guess, which no count and no episode includes', async () => {
  writeSession([user('go'), call('t1'), result('t1'), assistant('done')]);
  writeNewSettings([['PreToolUse', 'Bash', 'node new.mjs', RECORDER]]);
  expect([await countsNow(), await guessesNow()]).toEqual([{}, [['new.mjs', 1]]]);
  const history = openHistory();
  expect(firingsOf(await history.session(SESSION), await history.configuration(inProject()))).toEqual([]);
});

test('a hook seen in the project by then was in place, also when that session is not selected', async () => {
  writeSession([user('before'), call('t0'), result('t0')], 'cccccccc-0000-4000-8000-000000000003');
  writeSession([user('loud'), call('t1'), hook('PreToolUse:Bash', 't1', 'node a.mjs'), result('t1')]);
  const prompt = user('after');
  writeSession([prompt, call('t2'), result('t2')], OTHER_SESSION);
  writeNewSettings([['PreToolUse', 'Bash', 'node a.mjs']]);
  expect((await hooksReport(openHistory())).rows).toMatchObject([
    {observed: 1, inferred: 1, inferredFromNewerSettings: 1},
  ]);
  const since = Date.parse(prompt['timestamp'] as string);
  expect((await hooksReport(openHistory(), {since})).rows).toMatchObject([{observed: 0, inferred: 1}]);
});

test('a Stop summary that lacks a hook shows that it was absent', async () => {
  const summary = (): Fields =>
    record('system', {subtype: 'stop_hook_summary', hookInfos: [{command: 'node old.mjs'}]});
  writeSession([user('one'), assistant('done'), summary(), user('two'), assistant('done')]);
  writeNewSettings([['Stop', '', 'node new.mjs']]);
  expect([await countsNow(), await guessesNow()]).toEqual([{'Stop old.mjs': [1, 0]}, []]);
});

test("the recorder's note overrules today's settings", async () => {
  const handlers = [RECORDER, 'node removed.mjs'].map((command) => ({
    scope: 'user',
    file: 'settings.json',
    event: 'UserPromptSubmit',
    pattern: '',
    type: 'command',
    command,
    program: command,
  }));
  const start = event('SessionStart', SESSION, {source: 'startup'});
  const prompt = user('go');
  writeLines(inRun('events.jsonl'), [start, event('UserPromptSubmit', SESSION, {prompt: 'go'})]);
  writeLines(inRun('handlers.jsonl'), [{ts: start['ts'], session_id: SESSION, handlers}]);
  writeSession([prompt, assistant('done')]);
  writeSettings([['UserPromptSubmit', '', 'node added.mjs']]);
  expect(await countsNow()).toEqual({
    'UserPromptSubmit removed.mjs': [0, 1],
    'UserPromptSubmit /data/observer-tui/recorder/observer-tui.cjs': [0, 1],
  });
});

test('an event that the log lacks for a call that it watched did not fire', async () => {
  const about = (name: string, id: string, tool: string): Fields =>
    event(name, SESSION, {tool_name: tool, tool_use_id: id});
  writeSettings([['PostToolUse', '*', 'node a.mjs']]);
  writeSession([user('go'), call('b'), result('b'), call('s', 'Skill'), result('s'), call('r', 'Read'), result('r')]);
  writeLines(inRun('events.jsonl'), [
    about('PreToolUse', 'b', 'Bash'),
    about('PostToolUse', 'b', 'Bash'),
    about('PreToolUse', 's', 'Skill'),
  ]);
  expect(await countsNow()).toEqual({'PostToolUse:Bash a.mjs': [0, 1], 'PostToolUse:Read a.mjs': [0, 1]});
});

test('two recorders that write one log count once, and a Stop that fires again still counts', async () => {
  writeSettings(['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'Stop'].map((name) => [name, '', 'node a.mjs']));
  const stop = event('Stop', SESSION);
  const lines = [
    event('SessionStart', SESSION, {source: 'startup'}),
    event('UserPromptSubmit', SESSION, {prompt: 'go'}),
    event('PreToolUse', SESSION, {tool_name: 'Bash', tool_use_id: 't1'}),
    stop,
    stop,
  ];
  writeLines(
    inRun('events.jsonl'),
    lines.flatMap((line) => [{...line, cwd: inProject()}, line]),
  );
  writeSession([user('go')]);
  expect(await countsNow()).toEqual({
    'SessionStart:startup a.mjs': [0, 1],
    'UserPromptSubmit a.mjs': [0, 1],
    'PreToolUse:Bash a.mjs': [0, 1],
    'Stop a.mjs': [0, 2],
  });
});

test('a blocked prompt counts once, though the recorder logs it after the block', async () => {
  writeSettings([['UserPromptSubmit', '', 'node censor.mjs']]);
  const content = 'UserPromptSubmit operation blocked by hook:\n[node censor.mjs]: no';
  const blocked = record('system', {subtype: 'informational', content});
  const logged = event('UserPromptSubmit', SESSION, {prompt: 'a secret'});
  writeSession([blocked, user('go')]);
  writeLines(inRun('events.jsonl'), [logged, event('UserPromptSubmit', SESSION, {prompt: 'go'})]);
  expect(await countsNow()).toEqual({'UserPromptSubmit censor.mjs': [1, 1]});
});

test('a blocked prompt whose logger was killed does not take the line of the next prompt', async () => {
  writeSettings([['UserPromptSubmit', '', 'node censor.mjs', 'node note.mjs']]);
  const content = 'UserPromptSubmit operation blocked by hook:\n[node censor.mjs]: no';
  writeSession([record('system', {subtype: 'informational', content}), user('go')]);
  writeLines(inRun('events.jsonl'), [event('UserPromptSubmit', SESSION, {prompt: 'go'})]);
  expect(await countsNow()).toEqual({'UserPromptSubmit censor.mjs': [1, 1], 'UserPromptSubmit note.mjs': [0, 2]});
});

test("a logged message that the transcript knows to be no person's makes no prompt", async () => {
  writeSession([user('go'), assistant('done'), user('psst', {origin: {kind: 'peer'}}), assistant('done')]);
  const payloads = [{prompt: 'go'}, {prompt: 'psst'}];
  writeLines(
    inRun('events.jsonl'),
    payloads.map((payload) => event('UserPromptSubmit', SESSION, payload)),
  );
  expect(await openHistory().sessions()).toMatchObject([{prompts: 1}]);
});

test('a hook on an event that transcripts do not show is not visible, rather than never seen', async () => {
  writeSettings([
    ['Notification', '', 'node bell.mjs'],
    ['SessionStart', 'resume', 'node resume.mjs'],
    ['PreToolUse', 'Read', 'node read.mjs'],
  ]);
  writeSession([user('go'), assistant('done')]);
  expect(Object.fromEntries((await hooksReport(openHistory())).idle.map(({script, idle}) => [script, idle]))).toEqual({
    'bell.mjs': 'not visible',
    'resume.mjs': 'not visible',
    'read.mjs': 'never seen',
  });
});
