import {spawnSync, type SpawnSyncReturns} from 'node:child_process';
import {expect, test} from 'vitest';
import {CLI, inHome} from '../support/world.js';

const AS_NODE_24 = `data:text/javascript,Object.defineProperty(process.versions, 'node', {value: '24.1.0'})`;

const runOnOldNode = (command: string, input = ''): SpawnSyncReturns<string> =>
  spawnSync(process.execPath, ['--import', AS_NODE_24, CLI, command], {cwd: inHome(), encoding: 'utf8', input});

test('an older Node is refused in one line', () => {
  expect(runOnOldNode('sessions')).toMatchObject({
    status: 2,
    stderr: 'observer-tui: needs Node 26 or later, and this is 24.1.0\n',
  });
});

test('the hook neither prints nor fails on an older Node', () => {
  const event = JSON.stringify({session_id: 'a', hook_event_name: 'PreToolUse'});
  expect(runOnOldNode('record', event)).toMatchObject({status: 0, stdout: '', stderr: ''});
});
