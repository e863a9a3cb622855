import {readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {analyze} from '../../source/analysis/episodes/analyze.js';
import {parseTranscript} from '../../source/analysis/episodes/parse-transcript.js';
import {appendEpisode} from '../../source/recorder/episode-writer.js';
import {assistant, attachment, call, failure, user, type Fields} from '../support/records.js';
import {inHome, inProject, runCli, runJson, SESSION, writeLines, writeSession} from '../support/world.js';
import {TOKEN, writeMap, writtenEpisode} from './support.js';

const episodesDir = (): string => inHome('docs', 'observer');
const mayFile = (): string => inHome('docs', 'observer', 'episodes-2026-05.jsonl');
const append = (transcriptPath: string): Promise<void> =>
  appendEpisode({sessionId: SESSION, transcriptPath, episodesDir: episodesDir()});
const linesOf = (file: string): Fields[] =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Fields);

const mixedVersions = (): Fields[] => [
  writtenEpisode(1, {schema_version: undefined}),
  writtenEpisode(2, {schema_version: 2}),
  writtenEpisode(3, {primary_rationale: {recommended_node: '#1'}}),
  writtenEpisode(3, {prompt_signal: 'correction', primary_rationale: {recommended_node: '#19'}}),
  writtenEpisode(4, {schema_version: 4, classifier_output: {task_type: '__proto__'}, environment: {economy_level: 5}}),
  {observer_error: true, task_id: SESSION},
];

test('every schema version is read by its own rule, and the last of two lines wins', () => {
  const retro = analyze(mixedVersions());
  expect(retro).toMatchObject({episodeCount: 3, v1SkippedCount: 1, observerErrorCount: 1});
  expect(retro.factorMatrix['recommended_node_for_direct']).toEqual({
    none: {rework: 1, unknown: 1},
    '#19': {soft_success: 1},
  });
  expect(Object.keys(retro.factorMatrix['task_classification']!)).toContain('__proto__');
  expect(retro.factorMatrix['economy_level']).toEqual({5: {unknown: 1}});
  expect(retro.factorMatrix).not.toHaveProperty('decision_provenance');
});

test('the command agrees with the library, lists schema 1, and names a torn line', () => {
  const file = writeLines(mayFile(), [...mixedVersions(), '{"task_id": "tor']);
  const {stdout, stderr} = runCli(['retro', '--json']);
  expect(JSON.parse(stdout).factorMatrix).toEqual(analyze(mixedVersions()).factorMatrix);
  expect(stderr).toContain(`${file}: 1 line could not be read, the first at line 7`);
  expect(runJson('episodes')).toHaveLength(4);
});

test('fields of the wrong type cost only themselves', () => {
  const odd = writtenEpisode(1, {
    events: [7, {kind: 'interrupt'}, {kind: 'hook_fired', scripts: []}],
    environment: 'x',
  });
  expect(analyze([odd, null, 'text']).outcomes).toEqual({partial: 1});
});

test('script runs are all inferred where a file does not say otherwise', () => {
  const fired = (fields: Fields): Fields => ({events: [{kind: 'hook_fired', ...fields}]});
  const lines = [
    writtenEpisode(1, fired({scripts: {'tools/economy-mode.py': 8}})),
    writtenEpisode(2, fired({scripts: {'a.sh': 3}, scripts_inferred: {'a.sh': 1}})),
    writtenEpisode(3, fired({scripts: {'b.sh': 1}, scripts_inferred: {}, scripts_blocked: {'b.sh': 1}})),
  ];
  expect(analyze(lines).hookScripts).toMatchObject([
    {script: 'tools/economy-mode.py', observed: 0, inferred: 8, enforcesDiscipline: true},
    {script: 'a.sh', observed: 2, inferred: 1, enforcesDiscipline: false},
    {script: 'b.sh', observed: 1, inferred: 0, enforcesDiscipline: true},
  ]);
  const marks = analyze(lines, {discipline: ['a']}).hookScripts.map(({enforcesDiscipline}) => enforcesDiscipline);
  expect(marks).toEqual([false, true, true]);
});

test('the writer appends the finished turn as it is derived, masked, and it is then listed once', async () => {
  const transcript = writeSession([
    user('Hello'),
    assistant('Hi'),
    user('Add the zebra'),
    call('t1'),
    failure('t1', TOKEN),
    user('next'),
  ]);
  await append(transcript);
  await append(transcript);
  const derived = (await parseTranscript(transcript))[1];
  expect(linesOf(mayFile())).toEqual([derived, derived]);
  expect(readFileSync(mayFile(), 'utf8')).not.toMatch(/zebra|wWPw5k/);
  expect(runJson('episodes')).toHaveLength(3);
});

test('turns that had no Stop of their own are written with the next', async () => {
  const transcript = writeSession([
    ...['one', 'two'].flatMap((text) => [user(text), assistant('Working')]),
    user('[Request interrupted by user]'),
    user('three'),
    attachment('queued_command', {prompt: 'four', commandMode: 'prompt'}),
    assistant('Done'),
  ]);
  await append(transcript);
  expect(linesOf(mayFile())).toMatchObject([2, 3, 4].map((turn) => ({environment: {session_turn: turn}})));
});

test('a torn last line does not take the next episode with it', async () => {
  writeFileSync(writeLines(mayFile(), []), '{"task_id": "tor');
  await append(writeSession([user('Hello'), assistant('Hi')]));
  expect(JSON.parse(readFileSync(mayFile(), 'utf8').split('\n')[1]!)).toMatchObject({task_id: SESSION});
});

test('a failure leaves the error marker', async () => {
  await expect(append(inHome('gone.jsonl'))).rejects.toThrow('no such file');
  const [name] = readdirSync(episodesDir());
  expect(linesOf(inHome('docs', 'observer', name!))).toMatchObject([{observer_error: true, task_id: SESSION}]);
});

test("a turn in both places has the transcript's measures and the file's own fields", () => {
  const prompt = user('Add totals', {timestamp: '2026-05-01T00:00:00.400Z'});
  writeSession([prompt, call('t1')]);
  const rationale = {task_classification: 'billing', recommended_node: '#3'};
  writeLines(mayFile(), [
    writtenEpisode(0, {path_type: 'improvised', primary_rationale: rationale, environment: {economy_level: 5}}),
  ]);
  expect(runJson('episodes')).toMatchObject([
    {
      path_type: 'improvised',
      primary_rationale: rationale,
      environment: {economy_level: 5, session_turn: 1},
      task_size: {tool_calls: 1},
    },
  ]);
});

test('an episode file alone is a session with a project, rows, search hits and missed activations', () => {
  writeMap({feature: ['#19']}, {'#19': false});
  const events = [{kind: 'hook_fired', counts: {'PreToolUse:Bash': 8}, scripts: {'inline:claude-md-guard-7f3a': 8}}];
  const rationale = {task_classification: 'feature', recommended_node: '#19'};
  const lines = [writtenEpisode(1, {schema_version: 2}), writtenEpisode(2, {events, primary_rationale: rationale})];
  const file = writeLines(inProject('docs', 'observer', 'episodes-2026-05.jsonl'), lines);
  expect(runJson('sessions', file)).toMatchObject([{project: inProject(), title: '2 episodes: feature'}]);
  expect(runCli(['show', SESSION, file]).stdout).toContain('feature · no skill · recommended #19 · 8 hook firings');
  expect(runJson('search', 'claude-md-guard', file)).toHaveLength(1);
  expect(runJson('retro', file)).toMatchObject({
    missedActivations: {total: 2},
    factorMatrix: {recommended_node_for_direct: {none: {soft_success: 1}, '#19': {unknown: 1}}},
    hookScripts: [{enforcesDiscipline: true}],
  });
  expect(
    analyze(lines, {classificationMap: {feature: ['#19']}, dormancy: {'#19': false}}).missedActivations.total,
  ).toBe(2);
});
