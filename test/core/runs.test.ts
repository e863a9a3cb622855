import {describe, expect, test} from 'vitest';
import {summarise} from '../../source/analysis/summary.js';
import {toMillis} from '../../source/base/files/fields.js';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {type Session} from '../../source/session/model.js';
import {assistant, call, event, failure, result, user, type Fields} from '../support/records.js';
import {
  inHome,
  inProject,
  inSession,
  OTHER_SESSION,
  SESSION,
  writeLines,
  writeSession,
  writeSubagent,
} from '../support/world.js';
import {linesOf, linksOf, read, readAll, sessionOf} from './read.js';

const inRun = (name: string): string => inHome('runs', SESSION, name);
const LS = {tool_name: 'Bash', tool_input: {command: 'ls'}};
const BOTH = '[event PreToolUse, event PostToolUse]';

/** An event logged at the time of a record. */
const at = (like: Fields, name: string, payload?: Fields): Fields => ({
  ...event(name, SESSION, payload),
  ts: like['timestamp'],
});
const fired = (name: string, payload?: Fields): Fields => event(name, SESSION, payload);

function run(events: Array<Fields | string>, transcript?: Fields[]): Session {
  writeLines(inRun('events.jsonl'), events);
  if (transcript) writeLines(inRun('transcript.jsonl'), inSession(transcript));
  return read();
}

describe('events beside a transcript', () => {
  test('the end of a batch is hidden, and still counted', () => {
    const [prompt, one, output] = [user('go'), call('t1'), result('t1')];
    const session = run([at(output, 'PostToolBatch')], [prompt, one, output]);
    expect([linesOf(session.main), session.events.length]).toEqual([['prompt go', 'tool t1'], 1]);
  });

  test('join by id however they interleave, and the rest fall into place', () => {
    const [prompt, one, two, reply] = [user('go'), call('t1'), call('t2'), assistant('done')];
    const late = {...reply, timestamp: String(reply['timestamp']).replace('.000', '.700')};
    const session = run(
      [
        at(prompt, 'SessionStart'),
        at(prompt, 'UserPromptSubmit', {prompt: 'go'}),
        ...['t1', 't2'].map((id) => at(one, 'PreToolUse', {...LS, tool_use_id: id})),
        ...['t2', 't1'].map((id) => at(two, 'PostToolUse', {...LS, tool_use_id: id, duration_ms: 7})),
        at(reply, 'Stop'),
      ],
      [prompt, one, two, late],
    );
    expect(linesOf(session.main)).toEqual([
      'event SessionStart',
      'prompt go [event UserPromptSubmit]',
      `tool t1 ${BOTH}`,
      `tool t2 ${BOTH}`,
      'reply done',
      'event Stop',
    ]);
    expect(session.main.rows[2]).toMatchObject({call: {durationMs: 7}});
  });

  test.each([
    ['cut', 'Look at'],
    ['left out', undefined],
  ])('a prompt whose text the logger %s joins by time', (_name, text) => {
    const prompt = user('Look at this');
    expect(linesOf(run([at(prompt, 'UserPromptSubmit', {prompt: text})], [prompt]).main)).toEqual([
      'prompt Look at this [event UserPromptSubmit]',
    ]);
  });

  test('a task notification fires UserPromptSubmit, and is no prompt', () => {
    expect(summarise(run([fired('UserPromptSubmit', {prompt: '<task-notification>x'})])).prompts).toBe(0);
  });

  test('events after the copy was taken make their own rows', () => {
    const transcript = [user('go'), call('t1')];
    const session = run(
      [fired('UserPromptSubmit', {prompt: 'and then'}), fired('PreToolUse', {...LS, tool_use_id: 't2'})].map(
        (line) => ({...line, ts: '2027-01-01T00:00:00Z'}),
      ),
      transcript,
    );
    expect(linesOf(session.main)).toEqual([
      'prompt go',
      'tool t1',
      'prompt and then [event UserPromptSubmit]',
      'tool ls [event PreToolUse]',
    ]);
  });

  test('a permission request, which has no id, joins the call just announced', () => {
    const session = run(
      [fired('PreToolUse', {...LS, tool_use_id: 't2'}), fired('PermissionRequest', LS)],
      [call('t1'), call('t2')],
    );
    expect(linesOf(session.main)).toEqual(['tool t1', 'tool t2 [event PreToolUse, event PermissionRequest]']);
  });

  test('a permission request joins its command though the client added a reason', () => {
    const asked = {...LS, tool_input: {...LS.tool_input, description: 'It needs the network'}};
    const session = run(
      [fired('PreToolUse', {...LS, tool_use_id: 't1'}), fired('PermissionRequest', asked)],
      [call('t1')],
    );
    expect(linesOf(session.main)).toEqual(['tool t1 [event PreToolUse, event PermissionRequest]']);
  });

  test('two loggers of one session give each event once, in order of time', () => {
    const [start, prompt] = [fired('SessionStart'), fired('UserPromptSubmit', {prompt: 'go'})];
    const later = (line: Fields): Fields => ({...line, ts: Date.parse(String(line['ts'])) + 40});
    writeLines(inHome('a', 'log.jsonl'), [prompt, fired('Stop')]);
    expect(linesOf(run([start, prompt].map(later)).main)).toEqual([
      'event SessionStart',
      'prompt go [event UserPromptSubmit]',
      'event Stop',
    ]);
  });
});

describe('logs without call ids', () => {
  const pair = (input: Fields = LS): Fields[] => [fired('PreToolUse', input), fired('PostToolUse', input)];

  test('join by tool, input and order', () => {
    const session = run(
      [...pair({...LS, tool_input: {command: 'pwd'}}), ...pair()],
      [call('t1'), call('t2', 'Bash', {command: 'pwd'}), call('t3')],
    );
    expect(linesOf(session.main)).toEqual([`tool t1 ${BOTH}`, `tool t2 ${BOTH}`, 'tool t3']);
  });

  test('an invalid call fires nothing, and a denied one only PreToolUse', () => {
    const transcript = [
      call('t1'),
      failure('t1', '<tool_use_error>bad'),
      call('t2'),
      failure('t2', 'no', {toolDenialKind: 'user-rejected'}),
      call('t3'),
    ];
    expect(linesOf(run([fired('PreToolUse', LS), ...pair()], transcript).main)).toEqual([
      'tool t1',
      'tool t2 [event PreToolUse]',
      `tool t3 ${BOTH}`,
    ]);
  });

  test('a subagent’s call is not counted again when the log does not name agents', () => {
    writeSubagent('a1', [call('t2')], {toolUseId: 't1'});
    const session = run(pair(), [call('t1', 'Agent', {})]);
    expect([summarise(session).toolCalls, linesOf(session.subagents[0]!)]).toEqual([2, [`tool t2 ${BOTH}`]]);
  });
});

describe('a run that died', () => {
  test('has prompts, calls and subagents from its events alone', () => {
    const agent = {agent_id: 'a1', agent_type: 'coder'};
    const spawn = {tool_name: 'Agent', tool_use_id: 't1', agent_id: ''};
    const session = run([
      fired('UserPromptSubmit', {prompt: 'go', cwd: '/work'}),
      fired('PreToolUse', spawn),
      fired('SubagentStart', agent),
      fired('PostToolUseFailure', {...LS, ...agent, tool_use_id: 't2', error: 'boom'}),
      fired('PostToolUse', {...spawn, tool_response: {agentId: 'a1'}}),
      '{"ts":17',
    ]);
    expect(summarise(session)).toMatchObject({
      title: 'go',
      project: '/work',
      toolCalls: 2,
      unreadLines: 1,
      isListed: true,
    });
    expect([session.hasTranscript, linksOf(session)]).toEqual([false, {a1: ['t1', undefined]}]);
    expect(session.subagents).toMatchObject([
      {type: 'coder', evidence: 'events', rows: [{}, {call: {result: {text: 'boom', isError: true}}}]},
    ]);
  });
});

describe('copies', () => {
  test('a run folder, a native transcript and a second slug are one session; the fullest says what is current', () => {
    const early = [user('one', {gitBranch: 'main'}), call('t1'), {type: 'ai-title', aiTitle: 'Old'}];
    writeLines(inRun('transcript.jsonl'), inSession(early));
    writeLines(inHome('.claude', 'projects', '-other', `${SESSION}.jsonl`), inSession(early));
    writeSession([...early, result('t1'), user('two', {gitBranch: 'fix'}), {type: 'ai-title', aiTitle: 'New'}]);
    expect(readAll().map((session) => [session.title, session.branch, linesOf(session.main)])).toEqual([
      ['New', 'fix', ['prompt one', 'tool t1', 'prompt two']],
    ]);
  });

  test('records repeated inside a file count once', () => {
    const lines = [user('hi'), assistant('', {content: ['a', 'b'].map((text) => ({type: 'text', text}))})];
    expect(linesOf(sessionOf(...lines, ...lines).main)).toEqual(['prompt hi', 'reply a', 'reply b']);
  });

  test('a transcript is named by its file, whatever id its records carry', () => {
    writeSession([user('copied', {sessionId: OTHER_SESSION}), user('own')]);
    expect(readAll().map(({id}) => id)).toEqual([SESSION]);
  });
});

describe('recognising logs', () => {
  test('a flat log may hold many sessions, under either set of names', () => {
    writeLines(inHome('hooks.jsonl'), [
      {ts: 1_780_000_000, event: 'UserPromptSubmit', session_id: 'one', prompt: 'first'},
      {timestamp: '2026-06-01T00:00:00Z', hook_event_name: 'UserPromptSubmit', session_id: 'two', prompt: 'second'},
    ]);
    expect(readAll().map(({id, title}) => [id, title])).toEqual([
      ['two', 'second'],
      ['one', 'first'],
    ]);
  });

  test('events that name no session are their folder’s', () => {
    expect(linesOf(run([{ts: 1_780_000_000, event: 'Stop'}]).main)).toEqual(['event Stop']);
  });

  test('another program’s events are passed over, by name', () => {
    const file = writeLines(inRun('events.jsonl'), [{seq: 1, ts: 1, kind: 'boot'}]);
    expect(loadSessions([inHome()])).toEqual({
      sessions: [],
      problems: [{file, message: expect.stringContaining('passed over')}],
    });
  });

  test('a project’s own hook log and its rotations are observed runs', () => {
    const line = {ts: '2026-05-01T00:00:01', hook: 'Guard', event: 'PreToolUse', tool: 'Bash', session: SESSION};
    writeLines(inProject('data', 'hook-invocations.jsonl'), [{...line, tool_call_id: 't1', outcome: 'block'}]);
    writeLines(inProject('data', 'hook-invocations.1.jsonl'), [{...line, tool_call_id: 't2', outcome: 'allow'}]);
    const [session] = readAll(writeSession([call('t1'), call('t2')]));
    expect(session!.hookRuns.map(({firing, outcome}) => `${firing} ${outcome}`).sort()).toEqual([
      't1 blocked',
      't2 ok',
    ]);
  });

  test('episodes go with their session, or alone when it is gone', () => {
    writeSession([user('hi')]);
    writeLines(
      inHome('episodes-2026-05.jsonl'),
      [SESSION, 'gone'].map((id) => ({task_id: id, timestamps: {started_at: '2026-01-01T00:00:00Z'}})),
    );
    expect(readAll().map(summarise)).toMatchObject([
      {title: 'hi', episodeLines: 1},
      {id: 'gone', episodeLines: 1, isListed: true},
    ]);
  });

  test.each([1_780_000_000, 1_780_000_000_000, '1780000000', '2026-05-28T20:26:40Z', '2026-05-28T22:26:40+02:00'])(
    'the time %j',
    (time) => {
      expect(toMillis(time)).toBe(1_780_000_000_000);
    },
  );
});
