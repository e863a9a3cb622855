import {execFileSync, spawnSync} from 'node:child_process';
import {appendFileSync, existsSync, readdirSync, statSync, writeFileSync} from 'node:fs';
import {afterEach, describe, expect, test, vi} from 'vitest';
import {untilSteady} from '../../source/recorder/background.js';
import {BLOCK_BYTES} from '../../source/recorder/copy-file.js';
import {QUICK_EPISODE_BYTES} from '../../source/recorder/snapshot.js';
import {assistant, user} from '../support/records.js';
import {
  CLI,
  inHome,
  inLogs,
  inSession,
  SESSION,
  toJsonl,
  writeLines,
  writeSession,
  writeSubagent,
} from '../support/world.js';
import {fire, inRun, loggedErrors, PATIENTLY, payloadOf, read, readJsonl, SILENT} from './support.js';

const copies = (): string[] =>
  readdirSync(inRun())
    .filter((name) => name.startsWith('transcript.'))
    .sort()
    .map((name) => read(inRun(name)));
const copy = (): string => read(inRun('transcript.jsonl'));

test.each(['Stop', 'StopFailure', 'Interrupt', 'PreCompact', 'SessionEnd'])('%s copies the session at once', (name) => {
  const transcript = writeSession([user('hi'), assistant('done')]);
  const agent = writeSubagent('a1', [user('look')]);
  writeLines(inLogs(SESSION, 'tool-results', 'big.txt'), ['spilled']);
  expect(fire(name)).toMatchObject(SILENT);
  expect(copy()).toBe(read(transcript));
  expect(read(inRun('subagents', 'agent-a1.jsonl'))).toBe(read(agent));
  expect(read(inRun('tool-results', 'big.txt'))).toBe('spilled\n');
  expect(statSync(inRun('transcript.jsonl')).mode & 0o777).toBe(0o600);
});

test('other events copy nothing', () => {
  writeSession([user('hi')]);
  fire('PostToolUse');
  expect(readdirSync(inRun())).toEqual(['events.jsonl']);
});

test('what is written after Stop is copied too', async () => {
  const transcript = writeSession([user('hi')]);
  fire('Stop');
  appendFileSync(transcript, toJsonl([assistant('late')]));
  await expect.poll(copy, PATIENTLY).toBe(read(transcript));
});

test('a transcript that was cut short leaves the copy as it was', () => {
  const first = user('hi');
  const full = read(writeSession([first, assistant('done')]));
  fire('PreCompact');
  writeSession([first]);
  fire('PreCompact');
  expect(copies()).toEqual([full]);
});

test('a transcript that grew is appended to the same file', () => {
  const transcript = writeSession([user('hi')]);
  fire('PreCompact');
  const {ino} = statSync(inRun('transcript.jsonl'));
  appendFileSync(transcript, toJsonl([assistant('done')]));
  fire('PreCompact');
  expect([copies(), statSync(inRun('transcript.jsonl')).ino]).toEqual([[read(transcript)], ino]);
});

test.each([10, 10_000])('a transcript that was rewritten with %i characters is kept beside the earlier one', (size) => {
  const before = read(writeSession([user('hi'), assistant('x'.repeat(1000))]));
  fire('PreCompact');
  const after = read(writeSession([user('y'.repeat(size))]));
  fire('PreCompact');
  expect(copies()).toEqual([after, before]);
});

test('a change in the middle of a large transcript is found in the background', async () => {
  const padding = 'x'.repeat(2 * BLOCK_BYTES);
  const transcript = writeLines(inLogs(`${SESSION}.jsonl`), [padding, 'old', padding]);
  fire('PreCompact');
  writeFileSync(transcript, toJsonl([padding, 'new', padding, 'more']));
  fire('Stop');
  await expect.poll(() => copies().map((text) => text.split('\n')[1]), PATIENTLY).toEqual(['new', 'old']);
});

test('a copy that a full disk cut off is completed at the next event', () => {
  const transcript = writeSession([user('hi'), assistant('x'.repeat(100_000))]);
  const limited = ['-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, CLI, 'record'];
  expect(spawnSync('sh', limited, {input: payloadOf('PreCompact'), encoding: 'utf8'})).toMatchObject(SILENT);
  expect(loggedErrors()).toMatchObject([{message: expect.stringContaining(transcript)}]);
  fire('PreCompact');
  expect(copies()).toEqual([read(transcript)]);
});

test('a transcript that moved to another project is followed', () => {
  const moved = writeLines(inLogs('..', '-billing', `${SESSION}.jsonl`), [user('hi')]);
  fire('PreCompact');
  expect(copy()).toBe(read(moved));
});

test('a named pipe is refused, not waited on', () => {
  execFileSync('mkfifo', [inHome('pipe')]);
  expect(fire('PreCompact', {transcript_path: inHome('pipe')})).toMatchObject(SILENT);
  expect(loggedErrors()).toMatchObject([{message: expect.stringMatching(/pipe to .+: not a regular file/)}]);
});

test('a missing transcript is an error only on Stop', () => {
  fire('SessionEnd');
  fire('SubagentStop', {agent_id: 'acompact-1'});
  fire('Stop');
  expect(loggedErrors()).toMatchObject([{event: 'Stop', message: expect.stringContaining('no transcript')}]);
});

describe('SubagentStop', () => {
  test('copies the transcript with its meta, also when the event does not name it', () => {
    writeSubagent('a1', [user('look')], {toolUseId: 't1'});
    fire('SubagentStop', {agent_id: 'a1'});
    expect(readdirSync(inRun('subagents'))).toEqual(['agent-a1.jsonl', 'agent-a1.meta.json']);
  });

  test('keeps only the latest meta', () => {
    for (const status of ['running', 'done']) {
      writeSubagent('a1', [], {status});
      fire('SubagentStop', {agent_id: 'a1'});
    }
    expect(readdirSync(inRun('subagents'))).toEqual(['agent-a1.jsonl', 'agent-a1.meta.json']);
    expect(read(inRun('subagents', 'agent-a1.meta.json'))).toContain('done');
  });

  test("keeps a workflow's folder", () => {
    const parts = ['subagents', 'workflows', 'wf_1', 'agent-a2.jsonl'];
    fire('SubagentStop', {agent_id: 'a2', agent_transcript_path: writeLines(inLogs(SESSION, ...parts), ['{}'])});
    expect(read(inRun(...parts))).toBe('{}\n');
  });

  test('keeps a hostile agent id inside the run', () => {
    fire('SubagentStop', {agent_id: '/../../../out', agent_transcript_path: writeSubagent('a1', [user('look')])});
    expect(readdirSync(inRun('subagents'))).toEqual([expect.stringMatching(/^agent-_+out-\w+\.jsonl$/)]);
  });
});

describe('settling', () => {
  afterEach(() => void vi.useRealTimers());

  test.each([
    [[1, 1, 1], 1000],
    [[1, 1, 2, 2, 2], 2000],
    [[1, 2, 3, 4, 5, 6, 7, 8, 9], 3000],
  ])('sizes %j take %i ms on a fake clock', async (sizes, expected) => {
    vi.useFakeTimers({now: 0});
    const steady = untilSteady(() => sizes.shift()!);
    await vi.runAllTimersAsync();
    await steady;
    expect(Date.now()).toBe(expected);
  });
});

describe('--episodes-dir', () => {
  const flags = (): string[] => ['--episodes-dir', inHome('episodes')];
  const file = (): string => inHome('episodes', 'episodes-2026-05.jsonl');
  const count = (): number => (existsSync(file()) ? readJsonl(file()).length : 0);

  test('has the episode when Stop returns, and again if the turn grew', async () => {
    const transcript = writeSession([user('Add an export'), assistant('working')]);
    fire('PreCompact', {}, flags());
    expect(count()).toBe(0);
    fire('Stop', {}, flags());
    expect(readJsonl(file())).toMatchObject([{task_id: SESSION}]);
    appendFileSync(transcript, toJsonl(inSession([assistant('done')])));
    await expect.poll(count, PATIENTLY).toBe(2);
  });

  test('leaves a large transcript to the background', async () => {
    writeSession([user('Add an export'), assistant('x'.repeat(QUICK_EPISODE_BYTES))]);
    fire('Stop', {}, flags());
    await expect.poll(count, PATIENTLY).toBe(1);
  });
});

test('a meta file keeps its old copy when there is no room for the new one', () => {
  writeSubagent('a1', [], {status: 'running'});
  writeSession([]);
  fire('PreCompact');
  writeSubagent('a1', [], {status: 'done'});
  const limited = ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, CLI, 'record'];
  expect(spawnSync('sh', limited, {input: payloadOf('PreCompact'), encoding: 'utf8'})).toMatchObject(SILENT);
  expect(readdirSync(inRun('subagents')).toSorted()).toEqual(['agent-a1.jsonl', 'agent-a1.meta.json']);
  expect(read(inRun('subagents', 'agent-a1.meta.json'))).toContain('running');
});
