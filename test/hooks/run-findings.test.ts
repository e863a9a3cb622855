import {expect, test} from 'vitest';
import {doctorReport} from '../../source/analysis/findings/doctor-report.js';
import {findMojibake} from '../../source/analysis/findings/mojibake.js';
import {mentionedSkills} from '../../source/analysis/findings/skill-mentions.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {assistant, attachment, call, event, failure, hook, result, user, type Fields} from '../support/records.js';
import {inHome, inProject, inSession, OTHER_SESSION, SESSION, writeLines, writeSession} from '../support/world.js';
import {codesNow, findingsNow, writeSettings} from './support.js';

const misread = (text: string, encoding: string): string => new TextDecoder(encoding).decode(Buffer.from(text));
const blockedStop = (): Fields[] => [
  assistant('done'),
  user('Stop hook feedback:\n[node gate.mjs]: run the tests', {isMeta: true}),
];
const timed = (times: number[]): Fields[] =>
  times.map((durationMs, index) => hook('PostToolUse:Edit', `t${index}`, 'node a.mjs', {durationMs}));

test('failures and timeouts count once when a fork copies them', async () => {
  const copied = [
    user('go'),
    call('t1'),
    hook('PreToolUse:Bash', 't1', 'node a.mjs', {type: 'hook_non_blocking_error', exitCode: 1, stderr: 'boom'}),
    hook('PreToolUse:Bash', 't1', 'node b.mjs', {type: 'hook_cancelled', timedOut: true, durationMs: 60_000}),
    hook('PreToolUse:Bash', 't1', 'node c.mjs', {type: 'hook_cancelled'}),
  ];
  writeSession(copied);
  writeSession([...copied, user('more')], OTHER_SESSION);
  expect(await findingsNow()).toMatchObject([
    {
      code: 'hook-failing',
      message: 'PreToolUse hook a.mjs failed once',
      sessions: 1,
      evidence: [{line: 3, note: 'exit 1 boom'}],
    },
    {code: 'hook-timeout', sessions: 1},
  ]);
});

test.each([
  [[1500, 1200, 3000, 20], ['hook-slow']],
  [[20, 30, 2500], []],
  [[...Array.from({length: 97}, () => 20), 1500, 1500, 1500], []],
])('runs of %j ms raise %j', async (times, codes) => {
  writeSession([user('go'), ...timed(times)]);
  expect(await codesNow()).toEqual(codes);
});

test("a slow hook's time includes its timeouts", async () => {
  const timeout = hook('PostToolUse:Edit', 'late', 'node a.mjs', {
    type: 'hook_cancelled',
    timedOut: true,
    durationMs: 58_000,
  });
  writeSession([user('go'), ...timed([2000]), timeout]);
  expect((await findingsNow()).at(-1)?.message).toContain('2 of 2 timed runs, 1m00s in all');
});

test('three blocks in one turn are a loop, and one in each of three turns is not', async () => {
  writeSession([1, 2, 3].flatMap(() => [user('go'), ...blockedStop(), assistant('tested')]));
  expect(await codesNow()).toEqual([]);
  writeSession([user('go'), ...[1, 2, 3].flatMap(blockedStop)]);
  expect(await findingsNow()).toMatchObject([
    {code: 'stop-loop', message: expect.stringMatching(/gate\.mjs.*3 times/)},
  ]);
});

test.each([
  [misread('Проверь входящие', 'windows-1251'), 'Windows-1251'],
  [misread('Проверь входящие', 'windows-1252'), 'Windows-1252'],
  [misread('計画書を更新', 'windows-1252'), 'Windows-1252'],
  [misread('café', 'windows-1252'), 'Windows-1252'],
  [misread('Проверь входящие', 'ibm866'), 'DOS'],
  ['\uFFFD\uFFFD\uFFFD \uFFFD\uFFFD', 'not UTF-8'],
  ['??????? ????????', 'question marks'],
])('%s is garbled', (text, cause) => {
  expect(findMojibake(text)?.cause).toContain(cause);
});

test.each([
  'Всё её, «Сёма»… Річка Сіверська',
  'NÃO há ação; déjà « été »',
  '╔═╤═╤═╤═╗',
  'cut \uFFFD',
  'a ?? b, really????',
  '計画書 🚀',
])('%s is not garbled', (text) => {
  expect(findMojibake(text)).toBeUndefined();
});

test.each([
  [`First call Skill('pdf-search').`, ['pdf-search']],
  ['Skill({ skill: "team:deploy" })', ['team:deploy']],
  ['Use the `deploy` skill, then run skill /review-pr', ['deploy', 'review-pr']],
  ['Recommended skills: alpha, beta-two (optional)', ['alpha', 'beta-two']],
  ['Используй навык «report-rules»', ['report-rules']],
  [`Use the right skill. Use the 'Skill' tool, as in Skill("skill-name").`, []],
  ['Recommended skills: none', []],
])('%s names %j', (text, skills) => {
  expect(mentionedSkills(text).sort()).toEqual(skills.sort());
});

test('a skill is missing only when it is neither installed, listed nor built in', async () => {
  writeLines(inProject('.claude', 'skills', 'here', 'SKILL.md'), []);
  const advice = hook('UserPromptSubmit', 'f1', 'node router.mjs', {
    stdout: 'Recommended skills: here, listed, simplify, ghost',
  });
  writeSession([attachment('skill_listing', {names: ['team:listed']}), user('go'), advice]);
  expect(await findingsNow()).toMatchObject([
    {code: 'skill-missing', message: expect.stringContaining('recommends the skill "ghost"')},
  ]);
});

test('for a project that is elsewhere, only a refused call shows that a skill is missing', async () => {
  const lines = [user('go'), hook('UserPromptSubmit', 'f1', 'node router.mjs', {stdout: 'Use Skill("ghost")'})];
  const elsewhere = (records: Fields[]): Fields[] => records.map((line) => ({...line, cwd: '/elsewhere'}));
  writeSession(elsewhere(lines));
  expect(await codesNow()).toEqual([]);
  writeSession(
    elsewhere([
      ...lines,
      call('s', 'Skill', {skill: 'ghost'}),
      failure('s', '<tool_use_error>Unknown skill: ghost</tool_use_error>'),
    ]),
  );
  expect(await codesNow()).toEqual(['skill-missing']);
});

const pre = (id: string, fields?: Fields): Fields =>
  event('PreToolUse', SESSION, {tool_name: 'Bash', tool_use_id: id, ...fields});
const started = (): Fields => event('SessionStart', SESSION, {source: 'startup'});

/** Parts each line into the event log or the transcript. */
function writeRun(lines: Fields[]): string {
  const transcript = lines.filter((line) => line['uuid']);
  writeLines(
    inHome('runs', SESSION, 'events.jsonl'),
    lines.filter((line) => !line['uuid']),
  );
  if (transcript.length > 0) writeLines(inHome('runs', SESSION, 'transcript.jsonl'), inSession(transcript));
  return inHome('runs');
}

test('a run that agrees raises nothing, and shows its counts and its plan', async () => {
  const runs = writeRun([
    started(),
    user('go'),
    call('t1', 'Write', {file_path: '/shop/plans/0007.html'}),
    pre('t1'),
    result('t1'),
    call('bad'),
    failure('bad', '<tool_use_error>no such field</tool_use_error>'),
    event('SubagentStop', SESSION, {agent_id: 'compactor'}),
  ]);
  expect(await doctorReport(openHistory([runs]))).toMatchObject({
    findings: [],
    runs: [{agents: [{agent: 'main', events: 1, calls: 1}], plan: {runId: '0007', file: '/shop/plans/0007.html'}}],
  });
});

test.each<[string, string, () => Fields[]]>([
  [
    'call-without-event',
    'did not fire',
    () => [started(), user('go'), call('t1'), result('t1'), call('t2'), pre('t2')],
  ],
  ['call-without-event', 'older than the log', () => [user('go'), call('t1'), result('t1'), call('t2'), pre('t2')]],
  [
    'call-without-event',
    'log ends before',
    () => [started(), user('go'), call('t1'), pre('t1'), result('t1'), call('t2')],
  ],
  ['event-without-call', 'predates', () => [started(), user('go'), call('t1'), pre('t1'), result('t1'), pre('t2')]],
  [
    'event-without-call',
    'inside a subagent',
    () => [started(), user('go'), call('a', 'Agent', {}), pre('a'), pre('t2'), result('a'), assistant('done')],
  ],
  ['transcript-missing', 'died before', () => [started(), pre('t1')]],
  ['transcript-missing', 'copy failed', () => [started(), pre('t1'), event('Stop', SESSION)]],
  [
    'subagent-missing',
    'It ended',
    () => [
      started(),
      user('go'),
      call('a', 'Agent', {}),
      pre('a'),
      result('a', 'ok', {toolUseResult: {agentId: 'a1'}}),
    ],
  ],
  [
    'subagent-missing',
    'never reached',
    () => [started(), user('go'), event('SubagentStart', SESSION, {agent_id: 'a1'}), pre('t1', {agent_id: 'a1'})],
  ],
])('%s: %s', async (code, cause, lines) => {
  expect(await findingsNow(writeRun(lines()))).toMatchObject([
    {code, meaning: expect.stringContaining(cause), sessions: 1},
  ]);
});

test('calls before the summary that a transcript starts with were not lost', async () => {
  const after = [user('Summary so far', {isCompactSummary: true}), call('t2'), pre('t2'), result('t2')];
  const before = {...pre('t1'), ts: '2020-01-01T00:00:00Z'};
  expect(await doctorReport(openHistory([writeRun([before, ...after])]))).toMatchObject({
    findings: [],
    runs: [{agents: [{events: 1, calls: 1}]}],
  });
});

test.each<[string, string | undefined, boolean[], Fields[]]>([
  ['never, under a logger for all tools', '*', [false, false], [{severity: 'warning'}]],
  ['no longer', undefined, [true, false, false], [{severity: 'warning'}]],
  ['never, under unknown settings', undefined, [false, false], [{severity: 'info'}]],
  ['never, under a logger for Bash', 'Bash', [false, false], []],
  ['again after a gap', '*', [false, false, true], []],
])('PostToolUse fires for Read %s', async (_name, matcher, fired, findings) => {
  const made = (id: string, name: string, hasFired: boolean): Fields[] => [
    call(id, name),
    pre(id, {tool_name: name}),
    ...(hasFired ? [event('PostToolUse', SESSION, {tool_name: name, tool_use_id: id})] : []),
    result(id),
  ];
  if (matcher) writeSettings([['PostToolUse', matcher, 'log-event']]);
  const runs = writeRun([
    started(),
    user('go'),
    ...made('b', 'Bash', true),
    ...fired.flatMap((one, n) => made(`r${n}`, 'Read', one)),
  ]);
  expect(await findingsNow(runs)).toMatchObject(findings.map((found) => ({...found, code: 'event-not-fired'})));
});

test('a missing transcript is only a note while the session runs, and nothing when it never had a prompt', async () => {
  const last = pre('t1');
  const {findings} = await doctorReport(
    openHistory([writeRun([last])]),
    {},
    {now: Date.parse(last['ts'] as string) + 5000},
  );
  expect(findings).toMatchObject([{code: 'transcript-missing', severity: 'info'}]);
  expect(await codesNow(writeRun([started(), event('SessionEnd', SESSION, {reason: 'other'})]))).toEqual([]);
});
