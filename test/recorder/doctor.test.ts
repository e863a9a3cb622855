import {spawnSync} from 'node:child_process';
import {readdirSync, rmSync, writeFileSync} from 'node:fs';
import {beforeEach, expect, test} from 'vitest';
import {codesNow, findingsNow} from '../hooks/support.js';
import {CLI, inHome, runCli, writeLines} from '../support/world.js';
import {inData, payloadOf, read} from './support.js';

const entry = (): string => inData('recorder', 'observer-tui.cjs');
const settingsFile = (): string => inHome('.claude', 'settings.json');
const chunk = (): string =>
  inData(
    'recorder',
    readdirSync(inData('recorder')).find((name) => name.startsWith('background'))!,
  );

beforeEach(() => {
  runCli(['install', '--yes']);
});

test('a recorder that was just installed raises nothing', async () => {
  expect(await codesNow()).toEqual([]);
});

test.each<[string, string, () => void]>([
  ['recorder-broken', 'does not exist', () => rmSync(entry())],
  ['recorder-broken', 'is incomplete', () => rmSync(chunk())],
  ['recorder-broken', 'is not a folder', () => writeFileSync(inData('runs'), '')],
  ['recorder-outdated', 'another version', () => writeFileSync(entry(), '// an earlier version')],
  [
    'recorder-outdated',
    "earlier version's command",
    () =>
      writeLines(settingsFile(), [{hooks: {Stop: [{hooks: [{type: 'command', command: `node ${entry()} record`}]}]}}]),
  ],
  [
    'recorder-off',
    'disableAllHooks',
    () => writeLines(settingsFile(), [{...JSON.parse(read(settingsFile())), disableAllHooks: true}]),
  ],
])('%s: %s', async (code, message, damage) => {
  damage();
  expect(await findingsNow()).toMatchObject([{code, message: expect.stringContaining(message)}]);
});

test('node is not on the PATH', () => {
  const {stdout} = spawnSync(process.execPath, [CLI, 'doctor'], {cwd: inHome(), env: {...process.env, PATH: inHome()}});
  expect(String(stdout)).toContain('The recorder cannot run: node is not on the PATH');
});

test('a disk too full for the error log still leaves a finding', async () => {
  spawnSync('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, CLI, 'record'], {
    input: payloadOf('PreToolUse'),
  });
  expect(await findingsNow()).toMatchObject([
    {code: 'recorder-error', message: expect.stringContaining('the disk is full')},
  ]);
});
