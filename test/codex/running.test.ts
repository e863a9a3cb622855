import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readlinkSync} from 'node:fs';
import {expect, onTestFinished, test} from 'vitest';
import {runningClients} from '../../source/formats/codex/running.js';
import {runJson, writeLines} from '../support/world.js';
import {inCodex, meta, newId, turn, writeRollout} from './rollout.js';

const lockOf = (id: string): string => writeLines(inCodex('thread-writer-locks', `${id}.lock`), []);

function writeBusyThread(version: string): string {
  const id = newId();
  const timestamp = new Date().toISOString();
  writeRollout(
    id,
    [meta(id, {cli_version: version}), ...turn('go')].map((record) => ({...record, timestamp})),
  );
  return id;
}

test('a thread with no lock file has ended, unless its release keeps none', () => {
  lockOf(newId());
  const [closed, old] = [writeBusyThread('0.182.0'), writeBusyThread('0.150.0')];
  const states = Object.fromEntries(runJson('sessions').map(({id, state}) => [id, state]));
  expect(states).toEqual({[closed]: 'ended', [old]: 'working'});
});

test.runIf(process.platform === 'linux')("a lock's holder is alive until it is killed", async () => {
  const id = writeBusyThread('0.182.0');
  const holder = spawn('flock', ['--no-fork', lockOf(id), 'sh', '-c', 'echo locked; exec cat']);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, 'data');
  expect(runningClients()).toEqual([{sessionId: id, pid: holder.pid, process: 'alive'}]);
  expect(runJson('sessions')).toMatchObject([{state: 'working'}]);

  holder.kill('SIGKILL');
  await once(holder, 'exit');
  const isOnHost = readlinkSync('/proc/self/ns/pid') === 'pid:[4026531836]';
  expect(runningClients()).toMatchObject([{process: isOnHost ? 'gone' : 'elsewhere'}]);
});
