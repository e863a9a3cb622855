import {utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {loadEpisodes} from '../../source/analysis/episodes/episode-set.js';
import {parseTranscript} from '../../source/analysis/episodes/parse-transcript.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {assistant, call, failure, hook, record, result, user, type Fields} from '../support/records.js';
import {
  inHome,
  inProject,
  OTHER_SESSION,
  runCli,
  runJson,
  SESSION,
  writeLines,
  writeSession,
  writeSubagent,
} from '../support/world.js';
import {episodesIn, skillCall, TOKEN, typedSkill, writeMap} from './support.js';

const interrupt = (): Fields => user('[Request interrupted by user]');

test('the next prompt decides an outcome, unless the turn was interrupted or ended in an error', async () => {
  writeSession([
    ...['Add totals', "No, that's wrong", 'Thanks', 'how does it round?', 'Add refunds'].flatMap((text) => [
      user(text),
      assistant('Done'),
    ]),
    interrupt(),
    user('Run the tests'),
    call('t1'),
    failure('t1', 'Exit code 1'),
    user('hm'),
  ]);
  const outcomes = (await episodesIn()).map(({outcome}) => outcome);
  expect(outcomes).toEqual(['rework', 'success', 'soft_success', 'success', 'partial', 'blocked', 'unknown']);
});

test('a turn keeps its outcome when the prompt that decides it is outside the range', async () => {
  const lines = [user('Add totals'), user('Wrong file')];
  writeSession(lines);
  const until = Date.parse(lines[1]!['timestamp'] as string);
  expect(await episodesIn({until})).toMatchObject([{outcome: 'rework'}]);
});

test('notifications, command output, hook feedback and skill bodies start no episode', async () => {
  writeSession([
    ...typedSkill('deploy'),
    assistant('Done'),
    user('<task-notification><task-id>1</task-id></task-notification>'),
    user('Stop hook feedback:\n[check.sh]: not yet', {isMeta: true}),
    user('<command-name>/cost</command-name>'),
    user('<local-command-stdout>$1</local-command-stdout>'),
  ]);
  expect(await episodesIn()).toMatchObject([{node: 'deploy'}]);
});

test("a turn's size and cost include its subagents, and its hook runs are observed or inferred", async () => {
  const hooks = ['node tools/a.mjs', 'node tools/b.mjs'].map((command) => ({type: 'command', command}));
  utimesSync(
    writeLines(inProject('.claude', 'settings.json'), [{hooks: {PreToolUse: [{matcher: 'Bash', hooks}]}}]),
    1,
    1,
  );
  const opening = [
    user('Fix the totals'),
    call('t1'),
    hook('PreToolUse:Bash', 't1', 'node tools/a.mjs'),
    failure('t1', 'Exit code 1'),
    call('t2'),
    result('t2'),
    call('t3', 'Agent', {subagent_type: 'coder'}),
  ];
  writeSubagent('a1', [user('Edit it'), call('t4', 'Edit', {file_path: '/a.ts'}), result('t4')], {toolUseId: 't3'});
  const compaction = record('system', {subtype: 'compact_boundary'});
  const [first, second] = await parseTranscript(writeSession([...opening, result('t3'), compaction, user('next')]));
  expect(first).toMatchObject({
    environment: {model: 'claude-sonnet-4-5', post_compaction: false, session_turn: 1},
    task_size: {tool_calls: 4, files_touched: 1, files: ['/a.ts']},
    task_cost: {output_tokens: 4, iterations: 3},
    events: [
      {kind: 'tool_summary', counts: {Bash: 2, Agent: 1, Edit: 1}},
      {kind: 'subagent_invoked', subagent_type: 'coder'},
      {
        kind: 'hook_fired',
        counts: {'PreToolUse:Bash': 2},
        scripts: {'tools/a.mjs': 2, 'tools/b.mjs': 2},
        scripts_inferred: {'tools/a.mjs': 1, 'tools/b.mjs': 2},
      },
      {kind: 'error', tool: 'Bash', summary: 'Exit code 1'},
      {kind: 'retry', tool: 'Bash'},
    ],
  });
  expect(second!.environment.post_compaction).toBe(true);
});

test.each([
  ['at the start', `denied for ${TOKEN}`],
  ['across the end of the summary', `${'word '.repeat(28)}${TOKEN}`],
  ['across the end of the excerpt', `${' a'.padEnd(980)}${TOKEN}`],
  ['in a key block', `bad key\n-----BEGIN RSA PRIVATE KEY-----\n${`${TOKEN.slice(4)}\n`.repeat(20)}`],
  ['in a rejection', `The user doesn't want to proceed with this tool use. The user said: ${TOKEN.slice(4)}`],
])('neither the prompt nor a secret %s is printed', (_where, error) => {
  writeSession([user('Add the zebra report'), call('t1'), failure('t1', error)]);
  const {stdout} = runCli(['episodes', '--json']);
  expect(stdout).toContain('"summary"');
  expect(stdout).not.toMatch(/zebra|wWPw5k/);
});

test('a direct turn gets the first live node, and one that used a skill gets none', () => {
  writeMap({feature: ['#7', '#19']}, {'#7': true, '#19': false});
  writeSession([user('Add an export'), assistant('Done'), user('Add an import'), ...skillCall('t1', 'planning')]);
  expect(runJson('episodes')).toMatchObject([
    {
      primary_rationale: {node_chosen: 'direct', recommended_node: '#19'},
      outcome: 'unknown',
      inferred_outcome: 'success',
    },
    {primary_rationale: {node_chosen: 'planning', recommended_node: null}},
  ]);
  expect(runJson('episodes', '--missed')).toHaveLength(1);
});

test('own class rules and maps apply when the report runs', async () => {
  writeSession([user('Add an invoice')]);
  const options = {
    classRules: writeLines(inHome('rules.json'), [{billing: ['invoice']}]),
    classificationMap: writeLines(inHome('map.json'), ['\uFEFF{"billing": ["#2"]}\r']),
    dormancy: writeLines(inHome('live.json'), [{'#2': false}]),
  };
  expect(await episodesIn({}, options)).toMatchObject([{taskClass: 'billing', recommended: '#2'}]);
});

test('a broken or missing file is named, and the episodes are still given', async () => {
  writeSession([user('Add an export')]);
  const map = writeLines(inProject('tools', 'observer-classification-map.json'), ['{"feature": [']);
  const {episodes, warnings} = await loadEpisodes(openHistory(), {}, {classRules: inHome('gone.json')});
  expect(episodes).toMatchObject([{taskClass: 'feature', recommended: undefined}]);
  expect(warnings).toEqual([
    expect.stringContaining('gone.json: no such file'),
    expect.stringContaining(`${map}: not valid JSON`),
  ]);
});

test("a fork's copied turns appear once, and do not make it a parallel session", async () => {
  const copied = [user('Add totals'), assistant('Done')];
  writeSession(copied);
  writeSession([...copied, user('Add refunds'), assistant('Done')], OTHER_SESSION);
  const expected = [SESSION, OTHER_SESSION].map((sessionId) => ({sessionId, isParallel: false}));
  expect(await episodesIn()).toMatchObject(expected);
  expect(await episodesIn({session: OTHER_SESSION})).toMatchObject([expected[1], expected[1]]);
});

test('overlapping turns of two sessions are parallel, also when only one is selected', async () => {
  const [first, second] = [user('Add totals'), user('Add refunds')];
  writeSession([second, assistant('Done')], OTHER_SESSION);
  writeSession([first, assistant('Done'), user('Thanks')]);
  expect((await episodesIn()).map(({isParallel}) => isParallel)).toEqual([true, true, false]);
  expect(await episodesIn({session: OTHER_SESSION})).toMatchObject([{isParallel: true}]);
});

test.each([
  'curl -u ci:Zq8hunter2pw https://example.com/n',
  `echo ${'x'.repeat(30)} && notify --token=Zq8hunter2pw${'a'.repeat(30)}`,
  'https://ci:Zq8hunter2pw@example.com/n',
])('the secret in the hook %s is in no report or episode', async (command) => {
  const file = writeSession([user('Fix it'), call('t1'), hook('PreToolUse:Bash', 't1', command), result('t1')]);
  const reports = [['retro'], ['retro', '--json'], ['episodes'], ['episodes', '--json']].map((args) => runCli(args));
  expect(reports[0]!.stdout).toMatch(/mask|example\.com/);
  expect(JSON.stringify([reports.map(({stdout}) => stdout), await parseTranscript(file)])).not.toContain('Zq8');
});

test("another agent's message starts no episode", async () => {
  writeSession([user('Add totals'), assistant('Done'), user('No, wrong', {origin: {kind: 'peer'}}), assistant('Yes')]);
  expect(await episodesIn()).toMatchObject([{outcome: 'unknown'}]);
});

test('a hook that was added after a session is in neither its episodes nor the retrospective', () => {
  writeSession([user('Fix it'), call('t1'), result('t1')]);
  const hooks = [{type: 'command', command: 'node tools/new.mjs'}];
  writeLines(inProject('.claude', 'settings.json'), [{hooks: {PreToolUse: [{matcher: 'Bash', hooks}]}}]);
  expect(runCli(['episodes', '--json']).stdout + runCli(['retro']).stdout).not.toContain('new.mjs');
});

test("the recorder's own runs are in no episode", async () => {
  const recorder = hook('PreToolUse:Bash', 't1', 'node /data/recorder/observer-tui.cjs record');
  writeSession([user('Fix it'), call('t1'), recorder, hook('PreToolUse:Bash', 't1', 'node guard.mjs'), result('t1')]);
  expect(await episodesIn()).toMatchObject([{scripts: [['guard.mjs', 1, 0, 0, 0]]}]);
});
