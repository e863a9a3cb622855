import {expect, test} from 'vitest';
import {Router, type Bundle} from '../../source/analysis/skills/router.js';
import {user} from '../support/records.js';
import {inHome, inProject, runCli, runJson, writeLines, writeSession} from '../support/world.js';
import {episodesIn, installSkill} from './support.js';

const bundle = (name: string, fields: Partial<Bundle>): Bundle => ({
  name,
  skills: [name],
  optional: [],
  keywords: [],
  utterances: [],
  ...fields,
});

const router = new Router({
  minScore: 1,
  maxBundles: 2,
  bundles: [
    bundle('retrieval', {
      keywords: [
        ['rag', 1],
        ['embedding', 1],
        ['vector search', 3],
      ],
    }),
    bundle('hooks', {
      keywords: [
        ['хук', 1],
        ['архитектура', 1],
      ],
    }),
    bundle('pdf', {keywords: [['pdf', 1]]}),
    bundle('billing', {utterances: ['refund a customer payment', 'send the monthly invoice']}),
  ],
});

test.each([
  ['tune the vector search', 'retrieval', {keyword: 3, fuzzy: 0, tfidf: 0}],
  ['cache the Embeddings', 'retrieval', {keyword: 1, fuzzy: 0, tfidf: 0}],
  ['cache the embdeding', 'retrieval', {keyword: 0, fuzzy: 1, tfidf: 0}],
  ['опиши хуки и архитектуру', 'hooks', {keyword: 1, fuzzy: 1, tfidf: 0}],
  ['make a PDF.', 'pdf', {keyword: 1, fuzzy: 0, tfidf: 0}],
  ['refunding customer payments', 'billing', {keyword: 0, fuzzy: 0, tfidf: 4}],
])('"%s" is routed to %s', (prompt, name, layers) => {
  expect(router.route(prompt)).toMatchObject([{bundle: name, layers, isSelected: true}]);
});

test.each([
  'the storage is all the rage',
  'run pdf-lint on report.pdf with pdfs',
  'a customer wrote',
  'vector maths',
  '',
])('"%s" is too weak to route', (prompt) => {
  expect(router.route(prompt)).toEqual([]);
});

test('only the best bundles are kept', () => {
  expect(router.skillsFor('pdf хук vector search')).toEqual(['retrieval', 'hooks']);
});

test("route reads the project's config, and a broken bundle costs only itself", () => {
  const bundles = {bad: {keywords: 'x'}, search: {skills: ['pdf-search'], weighted_keywords: {bm25: 2.5}}};
  const file = writeLines(inProject('.claude', 'skills', 'skill-router-config.json'), [{min_score: 2, bundles}]);
  const {stdout, stderr} = runCli(['route', 'try bm25', '--json'], {cwd: inProject()});
  expect(JSON.parse(stdout)).toMatchObject({inferred: true, skills: ['pdf-search'], bundles: [{score: 2.5}]});
  expect(stderr).toContain(`${file}: bundle bad.keywords has the wrong type`);
  expect(runJson('route', 'try bm25', '--project', inProject())).toMatchObject({skills: ['pdf-search']});
});

test('with no usable config the installed skills are the bundles, and a bare name is not enough', async () => {
  installSkill('review', 'Check a pull request for security problems');
  writeSession([user('Check this pull request for security problems'), user('The review was on Monday')]);
  const routerConfig = writeLines(inHome('router.json'), ['[]']);
  expect(await episodesIn({}, {routerConfig})).toMatchObject([
    {suggested: 'review', recommended: undefined},
    {suggested: undefined},
  ]);
});

test("among 60 skills, the router answers each one's declared triggers and not its exclusions", async () => {
  for (let index = 0; index < 56; index++) installSkill(`filler-${index}`, `Helps with topic${index} in the project`);
  installSkill('hook-maker', 'Пишет хуки для проекта. Триггеры: создай хук, новый хук. НЕ для "линтера".');
  installSkill(
    'shipper',
    `Ships the site. Use when the user says "go live" or 'put it out'. Do not use for "rollback".`,
  );
  installSkill('sheets', 'Works with tables. Triggers on xlsx, pivot or spreadsheet.');
  writeLines(inHome('.claude', 'skills', 'tickets', 'SKILL.md'), [
    '---',
    'description: Tracks work',
    'triggers: [jira]',
    '---',
  ]);
  const prompts = [
    'Создай хук для коммитов',
    'time to go live',
    'put it out today',
    'sum this spreadsheet',
    'open the jira board',
    'do a rollback',
    'настройка линтера',
  ];
  writeSession(prompts.map((prompt) => user(prompt)));
  const suggested = (await episodesIn()).map((episode) => episode.suggested);
  expect(suggested).toEqual(['hook-maker', 'shipper', 'shipper', 'sheets', 'tickets', undefined, undefined]);
});
