import {expect, test} from 'vitest';
import {analyze} from '../../source/analysis/episodes/analyze.js';
import {type RetroJson} from '../../source/analysis/episodes/retro.js';
import {type Fields} from '../support/records.js';
import {inHome, runCli, runJson, writeLines} from '../support/world.js';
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
      observation: 'Class "bugfix": 100% of 12 turns were corrected or interrupted, against 0% of 20 others',
      isPattern: true,
    },
  ]);
});

test('nothing is concluded from a thin bucket', () => {
  const lines = [...sessions(9, 'bugfix', 'correction'), ...sessions(20, 'release', 'approval')];
  expect(analyze(lines).interpretation).toEqual([]);
  expect(runCli(['retro', write(lines)]).stdout).toMatch(/\| bugfix \(thin\) +\| +9 \|/);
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
  const {stdout} = runCli(['retro', write(sessions(1, 'a|<b>', 'approval'))]);
  const sections = [
    'What was observed',
    'Factor matrix',
    'Hook script breakdown',
    'Missed activations',
    'Interpretation',
  ];
  expect(stdout.match(/(?<=^## ).*/gm)).toEqual(sections);
  expect(stdout).toContain(String.raw`a\|\<b>`);
});
