import {expect, test} from 'vitest';
import {asksForMonitor} from '../../source/analysis/findings/monitor-steps.js';
import {assistant, call, failure, hook, result, user, type Fields} from '../support/records.js';
import {inProject, OTHER_SESSION, writeLines, writeSession} from '../support/world.js';
import {codesNow, findingsNow, writeSettings} from './support.js';

const POLL = {command: 'poll.sh .inbox', persistent: true};

const raise = (id: string, input: Fields = POLL): Fields[] => [
  call(id, 'Monitor', input),
  result(id, 'started', {toolUseResult: {taskId: `task-${id}`}}),
];
const asked = (source: string): Fields =>
  hook(`SessionStart:${source}`, `start-${source}`, 'bash inbox.sh', {
    stdout: 'Raise a persistent Monitor on .inbox now.',
  });
const notified = (tags: string): Fields =>
  user(`<task-notification><task-id>task-m1</task-id>${tags}</task-notification>`);

test.each<[string, () => Fields[], string[]]>([
  ['nothing', () => [], ['monitor-duplicate']],
  ['an event', () => [notified('<event>new message</event>')], ['monitor-duplicate']],
  ['a compaction', () => [asked('compact')], ['monitor-duplicate']],
  ['a stop', () => [call('s', 'TaskStop', {task_id: 'task-m1'}), result('s')], []],
  ["another task's stop", () => [call('s', 'TaskStop', {task_id: 'other'}), result('s')], ['monitor-duplicate']],
  ['its end', () => [notified('<status>completed</status>')], []],
  ['its timeout', () => [notified('<event>[Monitor timed out]</event>')], []],
  ['a resume', () => [asked('resume')], []],
])('raised again after %s', async (_name, between, codes) => {
  writeSession([user('go'), ...raise('m1'), ...between(), ...raise('m2')]);
  expect(await codesNow()).toEqual(codes);
});

test('a Monitor that was refused or has expired is not alive', async () => {
  writeSession([
    user('go'),
    call('m0', 'Monitor', POLL),
    failure('m0', 'denied'),
    ...raise('m1', {command: POLL.command, timeout_ms: 500}),
    ...raise('m2'),
  ]);
  expect(await codesNow()).toEqual([]);
});

test.each([
  ['clear', [{code: 'monitor-duplicate', sessions: 2}]],
  ['startup', []],
])('raised again in the next session, opened by %s', async (source, findings) => {
  writeSession([asked('startup'), user('go'), ...raise('m1')]);
  writeSession([asked(source), user('next'), ...raise('m2')], OTHER_SESSION);
  expect(await findingsNow()).toMatchObject(findings);
});

test.each<[string, string, () => Fields[], string[]]>([
  ['says that it swept the old one', 'Swept 1 orphaned monitor.', () => [], []],
  ['found none to sweep', 'Swept 0 monitors.', () => [], ['monitor-duplicate']],
  ['only tells the agent to stop it', 'Stop the old Monitor.', () => [], ['monitor-duplicate']],
  ['killed it, and the notice came late', '', () => [notified('<status>failed</status>')], []],
])('raised again after a /clear whose hook %s', async (_name, stdout, later, codes) => {
  writeSession([user('go'), ...raise('m1')]);
  const cleared = hook('SessionStart:clear', 'start', 'bash inbox.sh', {stdout});
  writeSession([cleared, user('next'), ...raise('m2'), ...later()], OTHER_SESSION);
  expect(await codesNow()).toEqual(codes);
});

test.each([
  ['pkill -f poll.sh', []],
  ['# does not kill anything', ['monitor-duplicate']],
])('raised again after a /clear whose silent script is %j', async (script, codes) => {
  writeSession([user('go'), ...raise('m1')]);
  writeSession([asked('clear'), user('next'), ...raise('m2')], OTHER_SESSION);
  writeSettings([['SessionStart', 'clear', `bash ${writeLines(inProject('sweep.sh'), [script])}`]]);
  expect(await codesNow()).toEqual(codes);
});

test('a headless session needs no Monitor', async () => {
  writeSession([asked('startup'), user('go'), assistant('done')].map((line) => ({...line, entrypoint: 'sdk-cli'})));
  expect(await codesNow()).toEqual([]);
});

test.each([
  [POLL, [{code: 'monitor-shared', sessions: 2}]],
  [{...POLL, command: 'poll.sh .inbox/second'}, []],
])('a second live session that runs %j', async (input, findings) => {
  const first = [user('go'), ...raise('m1')];
  writeSession([user('also'), ...raise('m2', input)], OTHER_SESSION);
  writeSession([...first, assistant('still here')]);
  expect(await findingsNow()).toMatchObject(findings);
});

test.each<[string, () => Fields[], string[]]>([
  ['passed over', () => [user('go'), assistant('done')], ['monitor-not-raised']],
  ['not yet answered', () => [user('go')], []],
  ['followed', () => [user('go'), ...raise('m1')], []],
  ['repeated while the Monitor lives', () => [user('go'), ...raise('m1'), asked('compact'), assistant('done')], []],
])('a request that is %s', async (_name, rest, codes) => {
  writeSession([asked('startup'), ...rest()]);
  expect(await codesNow()).toEqual(codes);
});

test.each([
  ['Подними Monitor с persistent: true', true],
  ['FIRST ACTION: Monitor(command="poll .inbox")', true],
  ['Do not start a persistent Monitor.', false],
  ['Use the Monitor tool to wait for builds.', false],
  ['Run the tests and monitor the inbox.', false],
])('"%s" asks for a Monitor: %s', (text, expected) => {
  expect(asksForMonitor(text)).toBe(expected);
});
