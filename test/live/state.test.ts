import {spawnSync} from 'node:child_process';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {liveSessions, type Liveness} from '../../source/analysis/live/liveness.js';
import {realPresent} from '../../source/analysis/live/present.js';
import {summarise} from '../../source/analysis/summary.js';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {assistant, call, event, record, result, user, type Fields} from '../support/records.js';
import {
  inHome,
  OTHER_SESSION,
  runCli,
  runJson,
  SESSION,
  writeLines,
  writeSession,
  writeSubagent,
} from '../support/world.js';
import {writeStatus} from './status-file.js';

const MINUTE_MS = 60_000;

/** The session's state some minutes after its last record. */
function livenessAfter(minutes: number): Liveness | undefined {
  const summaries = loadSessions([inHome()]).sessions.map(summarise);
  return liveSessions(summaries, realPresent().running, summaries[0]!.endedAt! + minutes * MINUTE_MS).get(SESSION);
}

const question = (): Fields => call('q', 'AskUserQuestion', {questions: [{question: 'Up or down?', options: []}]});
const apiError = (): Fields => assistant('API Error: 400', {}, {isApiErrorMessage: true});
const retry = (): Fields => record('system', {subtype: 'api_error', error: {message: 'overloaded'}, retryAttempt: 1});

test.each<[string, () => Fields[], string | undefined, string?]>([
  ['a prompt', () => [], 'working'],
  ['an open call', () => [call('t1')], 'working', 'Bash ls'],
  ['a result', () => [call('t1'), result('t1')], 'working'],
  ['one of two calls', () => [call('t1'), call('t2', 'Bash', {command: 'pwd'}), result('t2')], 'working', 'Bash ls'],
  ['a remark before a call', () => [assistant('Next.', {stop_reason: 'tool_use'})], 'working'],
  ['a reply', () => [call('t1'), assistant('Done.')], 'idle'],
  ['a question', () => [call('t1'), question()], 'waiting', 'Up or down?'],
  ['a plan', () => [call('p', 'ExitPlanMode', {plan: '# Refunds'})], 'waiting', 'Refunds'],
  ['an API error', () => [apiError()], 'failed', 'API Error: 400'],
  ['a retried error', () => [retry()], 'working', 'overloaded'],
  ['an interrupt', () => [call('t1'), user('[Request interrupted by user]')], 'idle'],
  ['an exit', () => [call('t1'), {type: 'cost-state', totalCostUSD: 1, modelUsage: {}}], undefined],
])('a log that ends with %s is inferred to be in its state', (_, records, state, activity) => {
  writeSession([user('Go'), ...records()]);
  const live = livenessAfter(1);
  expect([live?.state, live?.isInferred]).toEqual([state, state && true]);
  expect(live?.activity ?? 'none').toContain(activity ?? 'none');
});

test('silence ends an inferred session, later while a call is open', () => {
  writeSession([user('Go'), assistant('Done.')]);
  expect(livenessAfter(20)).toBeUndefined();
  writeSession([user('Go'), call('t1')]);
  expect([livenessAfter(20)?.state, livenessAfter(70)]).toEqual(['working', undefined]);
});

test.each([
  ['PermissionRequest', {tool_name: 'Bash'}, 'waiting'],
  ['Notification', {notification_type: 'permission_prompt'}, 'waiting'],
  ['Notification', {notification_type: 'auth_success'}, 'working'],
  ['StopFailure', {}, 'failed'],
  ['SessionEnd', {}, undefined],
])('a last %s event %j makes it %s', (name, payload, state) => {
  writeSession([user('Go'), call('t1')]);
  writeLines(inHome('runs', SESSION, 'events.jsonl'), [event(name, SESSION, payload)]);
  expect(livenessAfter(1)?.state).toBe(state);
});

test("a running subagent's call is the activity, until its own call returns", () => {
  const start = [user('Go'), call('t1', 'Agent', {subagent_type: 'surveyor', prompt: 'Survey'})];
  writeSession(start);
  writeSubagent('a1', [user('Survey'), call('t2')], {agentType: 'surveyor', toolUseId: 't1'});
  expect(livenessAfter(1)).toMatchObject({
    activity: 'Bash ls (in surveyor)',
    subagents: ['surveyor'],
    contextTokens: 1,
  });
  writeSession([...start, result('t1'), assistant('Done.')]);
  expect(livenessAfter(1)).toMatchObject({state: 'idle', subagents: undefined});
});

test.each<[Fields, () => Fields, string]>([
  [{status: 'busy'}, apiError, 'working'],
  [{status: 'waiting', waitingFor: 'permission prompt'}, () => call('t1'), 'waiting'],
  [{status: 'waiting', waitingFor: 'dialog open'}, () => assistant('Done.'), 'idle'],
  [{status: 'idle'}, () => call('t1'), 'idle'],
  [{status: 'idle'}, apiError, 'failed'],
])('a living client that says %j is believed, however old its log', (fields, last, state) => {
  writeSession([user('Go'), last()]);
  writeStatus(fields);
  expect(livenessAfter(10_000)).toMatchObject({state, isInferred: false, pid: process.pid});
});

test('a dead process, or another with the same id, has ended at once', () => {
  writeSession([user('Go'), call('t1')]);
  writeStatus({status: 'busy', pid: spawnSync(process.execPath, ['-e', '0']).pid});
  expect(livenessAfter(0)).toBeUndefined();
  writeStatus({status: 'busy', procStart: '1', startedAt: 1});
  expect(livenessAfter(0)).toBeUndefined();
});

test('with no status file, a client that would keep one has ended, and so has a finished headless run', () => {
  writeStatus({status: 'idle', sessionId: OTHER_SESSION});
  const states = [{version: '2.1.99'}, {version: '2.2.0'}, {entrypoint: 'sdk-cli'}].map((fields) => {
    writeSession([user('Go', fields), assistant('Done.')]);
    return livenessAfter(1)?.state;
  });
  expect(states).toEqual(['idle', undefined, undefined]);
});

test("another profile's clients are found from the path to its logs", () => {
  writeLines(inHome('work', 'sessions', '7.json'), [{pid: process.pid, sessionId: SESSION, status: 'busy'}]);
  expect(realPresent([inHome('work', 'projects')]).running).toMatchObject([{status: 'working', process: 'alive'}]);
});

test("a container's status counts only while its log is fresh, and offers no pane", () => {
  writeSession([user('Go'), call('t1')]);
  writeStatus({status: 'waiting', pidDomain: 'linux:other:pid:[1]', tmux: '0:@0.%3'});
  expect(livenessAfter(1)).toMatchObject({state: 'waiting', isInferred: true, tmuxPane: undefined});
  expect(livenessAfter(70)).toBeUndefined();
});

test('any status file is read without an error, and gives no pane that is not an id', async () => {
  const names = ['pid', 'sessionId', 'status', 'waitingFor', 'tmux', 'procStart', 'pidDomain'];
  const fields = fc.dictionary(fc.constantFrom(...names), fc.jsonValue());
  const isRead = fc.property(fields, (given) => {
    writeStatus(given);
    for (const {tmuxPane = '%0'} of realPresent().running) expect(tmuxPane).toMatch(/^%\d+$/);
  });
  await fc.assert(isRead, {seed: 14, numRuns: 100});
});

test('`sessions` gives the state, and --live puts what needs the user first', () => {
  writeSession([user('Older'), call('t1'), question()]);
  writeSession([user('Newer'), call('t2')], OTHER_SESSION);
  expect(runJson('sessions')).toMatchObject([{state: 'ended', activity: null, live: null}, {state: 'ended'}]);
  expect(runCli(['sessions', '--live']).stdout).toBe('No live sessions.\n');
  writeStatus({status: 'waiting', tmux: 'work:@1.%7'});
  writeStatus({status: 'busy', sessionId: OTHER_SESSION}, 1);
  expect(runJson('sessions', '--live')).toMatchObject([
    {title: 'Older', state: 'waiting', activity: expect.stringContaining('Up or down?'), live: {tmuxPane: '%7'}},
    {title: 'Newer', state: 'working', activity: 'Bash ls', live: {inferred: false}},
  ]);
  expect(runJson('sessions', '--sort', 'calls', '--limit', '1')).toMatchObject([{title: 'Older'}]);
  expect(runCli(['sessions', '--live']).stdout).toMatch(/needs you.*Older.*Up or down/);
});

test('a client whose turn is over is idle while a background command runs', () => {
  writeSession([user('Go'), call('t1')]);
  writeStatus({status: 'shell'});
  expect(livenessAfter(1)).toMatchObject({state: 'idle', isInferred: false});
});
