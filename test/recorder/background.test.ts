import {appendFileSync, existsSync, rmSync, utimesSync} from 'node:fs';
import {describe, expect, test} from 'vitest';
import {catchUp} from '../../source/recorder/catch-up.js';
import {noteHandlers} from '../../source/recorder/handler-notes.js';
import {assistant, user, type Fields} from '../support/records.js';
import {
  inHome,
  inLogs,
  inProject,
  inSession,
  OTHER_SESSION,
  runCli,
  runJson,
  SESSION,
  toJsonl,
  writeLines,
  writeSession,
} from '../support/world.js';
import {fire, inData, inRun, PATIENTLY, payloadOf, read, readJsonl} from './support.js';

describe('catching up', () => {
  test("a session killed before its first Stop is copied at another session's start", async () => {
    const transcript = writeSession([user('long job'), assistant('half done')]);
    fire('UserPromptSubmit');
    appendFileSync(inRun('events.jsonl'), '{"ts":"torn');
    fire('SessionStart', {session_id: OTHER_SESSION, transcript_path: inLogs(`${OTHER_SESSION}.jsonl`)});
    await expect.poll(() => read(inRun('transcript.jsonl')), PATIENTLY).toBe(read(transcript));
  });

  test("brings the session's legacy subagent files, and no other session's", async () => {
    writeSession([user('hi')]);
    const own = writeLines(inLogs('agent-a1.jsonl'), inSession([user('look')]));
    writeLines(inLogs('agent-a2.jsonl'), inSession([user('look')], {sessionId: OTHER_SESSION}));
    fire('PreToolUse');
    await catchUp(inData('runs'));
    expect(read(inRun('subagents', 'agent-a1.jsonl'))).toBe(read(own));
    expect(existsSync(inRun('subagents', 'agent-a2.jsonl'))).toBe(false);
  });

  test("keeps each of a Codex session's threads under its own name", async () => {
    const names = [SESSION, OTHER_SESSION].map((id) => `rollout-${id}.jsonl`);
    const [main, child] = names.map((name) => writeLines(inHome(name), [{name}]));
    fire('SubagentStart', {transcript_path: child}, ['--client', 'codex']);
    fire('PreToolUse', {transcript_path: main}, ['--client', 'codex']);
    await catchUp(inData('runs'));
    expect(names.map((name) => read(inRun(name)))).toEqual([read(main!), read(child!)]);
  });

  test('finds a session whose events a full disk kept out of its log', async () => {
    const transcript = writeSession([user('hi')]);
    writeLines(inRun('events.jsonl'), []);
    await catchUp(inData('runs'));
    expect(read(inRun('transcript.jsonl'))).toBe(read(transcript));
  });

  test('copies no other kind of file that a log names', async () => {
    fire('PreToolUse', {transcript_path: writeLines(inHome('notes.jsonl'), ['private'])});
    await catchUp(inData('runs'));
    expect(existsSync(inRun('transcript.jsonl'))).toBe(false);
  });

  test('looks at an old run once, and again only if that failed', async () => {
    writeSession([user('hi')]);
    fire('PreToolUse');
    utimesSync(inRun('events.jsonl'), 1e9, 1e9);
    writeLines(inRun('transcript.jsonl', 'in the way'), []);
    await catchUp(inData('runs'));
    rmSync(inRun('transcript.jsonl'), {recursive: true});
    await catchUp(inData('runs'));
    rmSync(inRun('transcript.jsonl'));
    await catchUp(inData('runs'));
    expect(existsSync(inRun('transcript.jsonl'))).toBe(false);
  });
});

describe('the handlers in force', () => {
  const configure = (command: string, more: Fields = {}): string =>
    writeLines(inProject('.claude', 'settings.json'), [
      {...more, hooks: {Stop: [{hooks: [{type: 'command', command}]}]}},
    ]);
  const notes = (): Fields[] => readJsonl(inRun('handlers.jsonl'));

  test('are noted at the start, with the time of that event', async () => {
    configure('gate.sh');
    fire('SessionStart');
    const {ts} = readJsonl(inRun('events.jsonl'))[0]!;
    const note = {ts, session_id: SESSION, cwd: inProject(), handlers: [{event: 'Stop', command: 'gate.sh'}]};
    await expect.poll(notes, PATIENTLY).toMatchObject([note]);
  });

  test('include untrusted ones when Codex runs the untrusted recorder', async () => {
    writeLines(inHome('.codex', 'hooks.json'), [{hooks: {Stop: [{hooks: [{type: 'command', command: 'gate.sh'}]}]}}]);
    runCli(['install', '--yes', '--client', 'codex']);
    fire('SessionStart', {}, ['--client', 'codex']);
    const handlers = expect.arrayContaining([expect.objectContaining({command: 'gate.sh'})]);
    await expect.poll(notes, PATIENTLY).toMatchObject([{client: 'codex', handlers}]);
  });

  test('are noted again only when they change', async () => {
    fire('PreToolUse');
    const job = {event: {name: 'ConfigChange', sessionId: SESSION}, ts: '', cwd: inProject(), runFolder: inRun()};
    for (const [command, model] of [
      ['a', 'opus'],
      ['a', 'haiku'],
      ['b', 'haiku'],
    ]) {
      configure(command!, {model});
      await noteHandlers(job);
    }
    expect(notes()).toMatchObject([{handlers: [{command: 'a'}]}, {handlers: [{command: 'b'}]}]);
  });
});

test('a run that 0.1.0 recorded opens whole, and goes on growing', () => {
  const transcript = writeSession([user('first'), assistant('one')]);
  const logged = {
    ts: '2026-05-01T10:00:00.000Z',
    event: 'Stop',
    session_id: SESSION,
    payload: JSON.parse(payloadOf('Stop')),
  };
  writeLines(inRun('events.jsonl'), [logged]);
  writeLines(inRun('transcript.jsonl'), [read(transcript).trimEnd()]);
  writeLines(inRun('4242.partial'), ['left by a killed copy']);
  const opened = (): Fields[] => runJson('sessions', inData('runs'));
  expect(opened()).toMatchObject([{id: SESSION, prompts: 1, unreadLines: 0}]);
  appendFileSync(transcript, toJsonl(inSession([user('second'), assistant('two')])));
  fire('PreCompact');
  expect(opened()).toMatchObject([{id: SESSION, prompts: 2, unreadLines: 0}]);
  expect([read(inRun('transcript.jsonl')), readJsonl(inRun('events.jsonl')).length]).toEqual([read(transcript), 2]);
});
