import {expect, test} from 'vitest';
import {recommendedIn} from '../../source/analysis/skills/recommended.js';
import {assistant, attachment, call, failure, hook, result, user, type Fields} from '../support/records.js';
import {inHome, inProject, runCli, runJson, writeLines, writeSession, writeSubagent} from '../support/world.js';
import {installSkill, skillCall, typedSkill, writtenEpisode} from './support.js';

type Report = Record<'skills' | 'mcp' | 'agents', Fields[]> & {
  accuracy: Record<'observed' | 'logged' | 'replayed', Fields>;
};

test('installed and offered skills are set against their activations', () => {
  installSkill('deploy', 'Ship the site');
  installSkill('idle', 'Nothing');
  writeSession([
    attachment('skill_listing', {names: ['deploy', 'kit:lint']}),
    ...typedSkill('deploy'),
    user('<command-name>/clear</command-name>'),
    user('again'),
    ...skillCall('t1', 'deploy'),
    ...skillCall('t2', 'lint'),
    call('t3', 'Skill', {skill: 'deploy'}),
    failure('t3', 'Denied'),
  ]);
  expect(runJson<Report>('skills').skills).toMatchObject([
    {name: 'deploy', scope: 'user', activations: 2, bySource: {tool: 1, typed: 1}, errors: 1, offered: 1},
    {name: 'kit:lint', scope: 'listed', activations: 1},
    {name: 'idle', activations: 0, neverUsed: true, lastUsedAt: null},
  ]);
});

test('a session known only by its episodes still counts its skills', () => {
  const file = writeLines(inHome('episodes-2026-05.jsonl'), [
    writtenEpisode(1, {primary_rationale: {node_chosen: 'plan'}}),
  ]);
  expect(runJson<Report>('skills', file).skills).toMatchObject([{name: 'plan', bySource: {episode: 1}}]);
});

test('MCP tools and subagent types have calls, errors, latency and tokens', () => {
  writeLines(inHome('.claude', 'agents', 'file-name.md'), ['---', 'name: coder', '---']);
  const opening = [
    user('Look it up'),
    call('t1', 'mcp__db__query', {}),
    result('t1'),
    assistant('Found', {usage: {input_tokens: 502, output_tokens: 1}}),
    call('t2', 'mcp__db__query', {}),
    failure('t2', 'Timeout'),
    call('t3', 'Agent', {subagent_type: 'coder'}),
  ];
  writeSubagent('a1', [user('Code it'), assistant('Done')], {toolUseId: 't3'});
  writeSession([...opening, result('t3')]);
  const {mcp, agents} = runJson<Report>('skills');
  expect(mcp).toMatchObject([
    {name: 'db', calls: 2, errors: 1, p50Ms: 1000, estimatedTokens: 500, tools: [{name: 'query'}]},
  ]);
  expect(agents).toMatchObject([{name: 'coder', scope: 'user', calls: 1, p50Ms: 1000, tokens: 2}]);
});

test('logged accuracy joins on the prompt, counts a skill once, and is not padded', () => {
  writeSession([user('hello')]);
  const recommend = (id: string, ...skills: string[]): Fields => ({type: 'recommend', prompt_id: id, skills});
  const activate = (id: string, skill: string, source?: string): Fields => ({
    type: 'activate',
    prompt_id: id,
    skill,
    source,
  });
  const lines = [
    activate('1', 'a', 'prompt-detection'),
    recommend('1', 'a', 'b'),
    activate('1', 'a'),
    recommend('2', 'a'),
    activate('2', 'c'),
    recommend('3'),
    activate('4', 'b'),
  ].map((line) => `${JSON.stringify(line)}\r`);
  const file = writeLines(inProject('data', 'skill-accuracy.jsonl'), [`\uFEFF${lines[0]}`, '', ...lines.slice(1), '{']);
  const {stdout, stderr} = runCli(['skills', '--json']);
  expect((JSON.parse(stdout) as Report).accuracy.logged).toMatchObject({
    prompts: 2,
    matchRate: 0.5,
    unrecommended: 1,
    skills: [
      {skill: 'a', precision: 0.5},
      {skill: 'b', precision: 0},
    ],
    bySource: {'prompt-detection': 1, tool: 2},
    recentMisses: [{promptId: '2', activated: ['c']}],
  });
  expect(stderr).toContain(`${file}: 1 line could not be read, the first at line 9`);
});

test('the replay scores prompts that were not typed commands', () => {
  const config = writeLines(inHome('router.json'), [{bundles: {ship: {keywords: ['ship'], skills: ['deploy']}}}]);
  writeSession([
    user('ship it'),
    ...skillCall('t1', 'deploy'),
    user('ship again'),
    user('hello'),
    ...typedSkill('deploy'),
  ]);
  const {replayed, logged} = runJson<Report>('skills', '--router-config', config).accuracy;
  expect(replayed).toMatchObject({prompts: 2, matches: 1, misses: 1, unrecommended: 0});
  expect(logged).toBeNull();
});

test("a failed call is charged to the name that was called, and the user's unused skills precede built-in ones", () => {
  installSkill('zebra', 'Nothing');
  writeSession([
    attachment('skill_listing', {names: ['batch', 'kit:lint']}),
    user('lint it'),
    call('t1', 'Skill', {skill: 'lint'}),
    failure('t1', 'Unknown skill: lint'),
    ...skillCall('t2', 'kit:lint'),
  ]);
  expect(runJson<Report>('skills').skills).toMatchObject([
    {name: 'kit:lint', activations: 1, errors: 0},
    {name: 'lint', activations: 0, errors: 1},
    {name: 'zebra'},
    {name: 'batch'},
  ]);
});

test("a hook's advice is followed when its turn activates the skill", () => {
  installSkill('debugging', 'Finds faults');
  const advice = (event: string, id: string, content: string): Fields =>
    hook(event, id, 'python router.py', {stdout: content, content});
  writeSession([
    advice('SessionStart:startup', 'f0', 'Use the `project-map` skill first.'),
    user('one'),
    advice('UserPromptSubmit', 'f1', 'загрузи skill debugging'),
    ...skillCall('t1', 'debugging'),
    user('two'),
    advice('UserPromptSubmit', 'f2', 'Load the debugging skill.'),
    assistant('No need'),
    user('three'),
    advice('UserPromptSubmit', 'f3', 'Use a matching skill if there is one.'),
  ]);
  expect(runJson<Report>('skills').accuracy.observed).toMatchObject({
    matches: 1,
    misses: 1,
    hooks: [
      {hook: 'router.py', skill: 'debugging', recommended: 2, activated: 1},
      {hook: 'router.py', skill: 'project-map', recommended: 1, activated: 0},
    ],
  });
});

test.each([
  ['Call Skill("sql-review") now', ['sql-review']],
  ['RECOMMENDED SKILLS:\n  → backend\n  → sql-review\nThen:\n- other', ['backend', 'sql-review']],
  ['Рекомендуемые навыки: pdf-search, docs', ['pdf-search', 'docs']],
  ['Используй навык debugging', ['debugging']],
  ['Do not use the `deploy` skill here.', []],
  ['The deploy skill was updated.', []],
])('%j recommends %j', (text, skills) => {
  expect(recommendedIn(text).map(({skill}) => skill)).toEqual(skills);
});
