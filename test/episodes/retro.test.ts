import {expect, test} from 'vitest';
import {analyze} from '../../source/analysis/episodes/analyze.js';
import {type RetroJson} from '../../source/analysis/episodes/retro.js';
import {call, hook, result, user, type Fields} from '../support/records.js';
import {inHome, inProject, runCli, runJson, SESSION, writeLines, writeSession} from '../support/world.js';
import {writtenEpisode} from './support.js';

/** Sessions of two turns: one of `taskClass`, and one that gives its verdict. */
function sessions(count: number, taskClass: string, verdict: string, minute = 0): Fields[] {
  return Array.from({length: count}, (_, index) => `${taskClass}-${verdict}-${index}`).flatMap((id) => [
    writtenEpisode(minute, {task_id: id, primary_rationale: {task_classification: taskClass}}),
    writtenEpisode(minute + 1, {task_id: id, prompt_signal: verdict}),
  ]);
}

const write = (lines: Fields[]): string => writeLines(inHome('episodes-2026-05.jsonl'), lines);

test('a bucket that goes clearly worse is a pattern, with both sample sizes', () => {
  const {interpretation} = analyze([...sessions(12, 'bugfix', 'correction'), ...sessions(20, 'release', 'approval')]);
  expect(interpretation).toMatchObject([
    {
      observation: 'Turns of the class bugfix: 100% of 12 were corrected or interrupted, against 0% of 20 others',
      isPattern: true,
    },
  ]);
});

test('nothing is concluded from a thin bucket', () => {
  const lines = [...sessions(9, 'bugfix', 'correction'), ...sessions(20, 'release', 'approval')];
  expect(analyze(lines).interpretation).toEqual([]);
  expect(runCli(['retro', write(lines)]).stdout).toMatch(/Too few turns.* to compare by: Class/);
});

test('thin buckets fold into one row', () => {
  const classes = {bugfix: 10, release: 10, a: 1, b: 2, c: 3};
  const lines = Object.entries(classes).flatMap(([name, count]) => sessions(count, name, 'approval'));
  // The second turn of each session is a feature with an unknown outcome, so that bucket is thin too.
  expect(runCli(['retro', write(lines)]).stdout).toMatch(/\| release +\| +10 .*\n\| 4 thin groups +\| +32 /);
});

test('nothing is concluded from unknown outcomes', () => {
  const missed = (index: number): Fields =>
    writtenEpisode(1, {task_id: `s${index}`, primary_rationale: {recommended_node: '#19'}});
  const retro = analyze(Array.from({length: 12}, (_, index) => missed(index)));
  expect(retro).toMatchObject({missedActivations: {total: 12}, interpretation: []});
});

test('errors repeated within one session are single events', () => {
  const events = [1, 2, 3, 4].map(() => ({kind: 'error', summary: 'File has not been read yet.'}));
  expect(analyze([writtenEpisode(1, {events})]).interpretation).toMatchObject([{sessions: 1, isPattern: false}]);
});

test('task size is cut at 20 and 60 calls', () => {
  const {factorMatrix} = analyze(
    [19, 20, 59, 60].map((calls) => writtenEpisode(calls, {task_size: {tool_calls: calls}})),
  );
  expect(factorMatrix['task_size']).toEqual({small: {soft_success: 1}, medium: {soft_success: 2}, large: {unknown: 1}});
});

test('--compare sets the two sides of a date beside each other', () => {
  const file = write([...sessions(12, 'bugfix', 'correction'), ...sessions(15, 'bugfix', 'approval', 24 * 60)]);
  expect(runCli(['retro', '--compare', '2026-05-02', file]).stdout).toContain(
    'before 100% of 12, after 0% of 15: better',
  );
  const {compare} = runJson<{compare: Record<string, RetroJson>}>('retro', '--compare', '2026-05-02', file);
  expect(compare).toMatchObject({before: {episodeCount: 24}, after: {episodeCount: 30}});
  expect(runCli(['retro', '--compare', 'soon', file]).status).toBe(2);
});

test('the Markdown has every section, and a name from a log cannot become markup', () => {
  const {stdout} = runCli(['retro', write([...sessions(10, 'a|<b>', 'approval'), ...sessions(10, 'c', 'approval')])]);
  const sections = [
    'What to do',
    'What was observed',
    'Factor matrix',
    'Hook script breakdown',
    'Missed activations',
    'Interpretation',
  ];
  expect(stdout.match(/(?<=^## ).*/gm)).toEqual(sections);
  expect(stdout).toContain(String.raw`a\|\<b>`);
});

const at = (day: number, line: Fields): Fields => ({
  ...line,
  timestamp: new Date(Date.UTC(2026, 4, day, 12)).toISOString(),
});

/** Twelve turns on one day, each with a hook run of `durationMs`. */
const turnsOn = (day: number, durationMs: number): Fields[] =>
  Array.from({length: 12}, (_, index) => `t${day}-${index}`).flatMap((id) =>
    [user('Add a test'), call(id), hook('PreToolUse:Bash', id, 'node guard.mjs', {durationMs}), result(id)].map(
      (line) => at(day, line),
    ),
  );

test('--compare takes a recorded improvement by its name, its slug or its folder', () => {
  writeSession([...turnsOn(1, 900), ...turnsOn(3, 40)]);
  const name = '20260502-120000-faster-guard';
  writeLines(inProject('improvements', name, 'summary.md'), ['\uFEFF# A faster guard\r']);
  writeLines(inProject('improvements', name, 'changes.patch'), ['--- a/guard.mjs', '+++ b/guard.mjs']);
  const expected = {
    name,
    title: 'A faster guard',
    details: ['guard.mjs'],
    measures: {hookMs: {before: 900, after: 40, verdict: 'lower'}, costUsd: {verdict: 'no clear change'}},
  };
  expect(runJson('retro')).toMatchObject({changes: [expected]});
  for (const text of [name, 'faster-guard', inProject('improvements', name)]) {
    expect(runJson('retro', '--compare', text)).toMatchObject({compare: expected});
  }
  expect(runCli(['retro', '--compare', '20260502-120000-gone'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no such change'),
  });
});

test('a difference between two notes of the recorder is a point to compare around', () => {
  writeSession([...turnsOn(1, 900), ...turnsOn(3, 40)]);
  const handler = (command: string): Fields => ({
    scope: 'project',
    file: 'f',
    modifiedAt: 0,
    event: 'PreToolUse',
    pattern: 'Bash',
    type: 'command',
    command,
    program: command,
    isAsync: false,
    isOnce: false,
  });
  const note = (day: number, ...commands: string[]): Fields => ({
    ts: at(day, {})['timestamp'],
    session_id: SESSION,
    cwd: inProject(),
    handlers: commands.map(handler),
  });
  const notes = [
    note(1, 'node guard.mjs', 'node old.mjs'),
    note(2, 'node guard.mjs --fast'),
    note(3, 'node guard.mjs --fast'),
  ];
  const file = writeLines(inHome('runs', SESSION, 'handlers.jsonl'), notes);
  expect(runJson('retro', inHome('.claude'), file)).toMatchObject({
    changes: [
      {
        kind: 'hooks',
        at: '2026-05-02T12:00:00.000Z',
        details: ['changed guard.mjs on PreToolUse:Bash', 'removed old.mjs on PreToolUse:Bash'],
      },
    ],
  });
});

test('one bad session does not make its class a finding', () => {
  const corrected = {task_id: 'bad', prompt_signal: 'correction', primary_rationale: {task_classification: 'bugfix'}};
  const lines = Array.from({length: 13}, (_, minute) => writtenEpisode(minute, corrected));
  expect(analyze([...lines, ...sessions(20, 'release', 'approval')]).interpretation).toEqual([]);
});
