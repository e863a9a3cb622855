import {statfsSync, type StatsFs} from 'node:fs';
import {expect, test, vi} from 'vitest';
import {codesNow} from '../hooks/support.js';
import {runCli} from '../support/world.js';

vi.mock('node:fs', async (original) => ({...(await original<object>()), statfsSync: vi.fn<() => StatsFs>()}));

test.each([
  ['no free block', {bavail: 0, bfree: 0}, ['recorder-broken']],
  ['no free inode', {ffree: 0}, ['recorder-broken']],
  ['no count of inodes', {files: 0, ffree: 0}, []],
])('a disk with %s', async (_, counts, codes) => {
  runCli(['install', '--yes']);
  vi.mocked(statfsSync).mockReturnValue({blocks: 9, bavail: 5, bfree: 5, files: 9, ffree: 5, ...counts} as StatsFs);
  expect(await codesNow()).toEqual(codes);
});
