import {expect, test} from 'vitest';
import {classifierOf} from '../../source/analysis/episodes/classify.js';
import {recommendNode} from '../../source/analysis/episodes/recommend.js';
import {assistant, call, user, type Fields} from '../support/records.js';
import {did, edit, failed, judged, read, shell} from './turn-steps.js';

test.each([
  ['Update CLAUDE.md with what we learnt', 'memory-sync'],
  ['ok, can you commit and push?', 'release'],
  ['The totals test is failing', 'bugfix'],
  ['Исправь ошибку в импорте', 'bugfix'],
  ['Add error messages to the form', 'feature'],
  ['Добавь новую фичу', 'feature'],
  ['Plan the migration', 'planning'],
  ["Let's rename the cart table", 'refactor'],
  ['Review this branch', 'analysis'],
  ['Удали старые файлы', 'cleanup'],
  ['Watch the queue', 'monitoring'],
  ['Why does the build fail?', 'question'],
  ['The prefix is an address', 'other'],
])('by its words alone, "%s" is of class %s', async (prompt, taskClass) => {
  expect(await judged(user(prompt))).toMatchObject([{taskClass}]);
});

test.each([
  ['an edit', 'feature', () => edit()],
  ['an edit reported as a fix', 'bugfix', () => [...edit(), assistant('Fixed: the rate was stale.')]],
  ['a commit', 'release', () => shell('git commit -m tax')],
  ['plan mode', 'planning', () => did('ExitPlanMode', {plan: 'Steps'})],
  ['a note and an offer', 'planning', () => [...edit('a', 'b', '/shop/NOTES.md'), assistant('Shall I start?')]],
  [
    'commands and a diagnosis',
    'bugfix',
    () => [...['a', 'b', 'c', 'd'].flatMap(shell), assistant('The issue was the port.')],
  ],
  ['reads alone', 'analysis', () => [...read(), ...read()]],
  ["an edit of the agent's memory", 'memory-sync', () => edit('a', 'b', '/shop/AGENTS.md')],
])('where the words do not tell, %s makes the class %s', async (_what, taskClass, work) => {
  expect(await judged(user('The tax thing for Norway'), work())).toMatchObject([{taskClass}]);
});

test.each([
  ['Rename the cart table', 'It has 40 uses. Go on?', () => edit(), 'refactor'],
  ['Why is the total off?', 'The rate is stale. Shall I fix it?', () => edit(), 'bugfix'],
  ['Review this branch', 'Findings:\n1. High: the rate is stale', () => edit(), 'bugfix'],
  ['Is this ready?', 'It is. Shall I commit?', () => shell('git commit -m tax'), 'release'],
  ['Plan the refunds', 'One table or two?', () => [assistant('Then the steps are these.')], 'planning'],
])('a go-ahead after "%s" takes the class of what it approves', async (prompt, reply, work, taskClass) => {
  expect((await judged(user(prompt), assistant(reply), user('yes'), work()))[1]).toMatchObject({taskClass});
});

test.each([
  ["No, that's the wrong file", 'correction'],
  ['It still doesn’t work', 'correction'],
  ['Нет, переделай', 'correction'],
  ['no problem', 'approval'],
  ['No', 'neutral'],
  ['Notes are in the wiki', 'neutral'],
  ['Спасибо', 'approval'],
  ['keep going', 'continuation'],
  ['Now add a test', 'new_task'],
  ['how does it round?', 'neutral'],
])('"%s" signals %s', async (prompt, signal) => {
  expect(await judged(user('Revert the last commit'), user(prompt))).toMatchObject([{signal: 'new_task'}, {signal}]);
});

const again = (): Fields[] => edit('const rate = rateOf(country);', 'const rate = rateOf(region);');

test.each([
  ['pastedError', 'rework', () => [user('TypeError: rateOf is not a function')]],
  ['findings', 'rework', () => [user('1. High: the rate is not rounded')]],
  [
    'reverted',
    'rework',
    () => [user('The flat rate was fine'), ...edit('const rate = rateOf(country);', 'const rate = 0.19;')],
  ],
  ['editedAgain', 'rework', () => [user('It should be by region instead'), ...again()]],
  ['fault', 'rework', () => [user('Checkout crashes for Norway'), ...again()]],
  ['admitted', 'rework', () => [user('Norway has two rates'), assistant("You're right, I overlooked that.")]],
  ['rejected', 'rework', () => failed("The user doesn't want to proceed with this tool use. Use the table.")],
  ['newTask', 'success', () => [user('Now add regions'), ...again()]],
  ['newTask', 'success', () => [user('Fix the broken login'), ...edit('a', 'b', '/shop/login.ts')]],
  ['lastTurn', 'unknown', () => [...failed('Exit code 1'), assistant('All done: no old rate is left.')]],
  ['lastTurn', 'unknown', () => [...failed('Exit code 1'), call('still-open')]],
  ['endedOnError', 'blocked', () => [...failed('Exit code 1'), assistant('I could not reach the database.')]],
])('the evidence %s gives the outcome %s', async (evidence, outcome, sequel) => {
  expect((await judged(user('Add tax by country'), edit(), sequel()))[0]).toMatchObject({evidence, outcome});
});

test('the word FAIL in a prompt template is no pasted error', async () => {
  const template = (step: string): Fields => user(`${step}\nMark each check PASS or FAIL. ${'Go on. '.repeat(50)}`);
  const [first] = await judged(template('Phase 1'), edit(), template('Phase 2'), edit('a', 'b', '/shop/next.ts'));
  expect(first).toMatchObject({outcome: 'soft_success'});
});

test('a clean-up must take something away, and a no that answers a question corrects nothing', async () => {
  const episodes = await judged(
    user('Drop the rate a little'),
    edit(),
    user('How is it rounded?'),
    assistant('Up. Change it?'),
    user('No, that is fine'),
  );
  expect(episodes).toMatchObject([{taskClass: 'feature'}, {outcome: 'soft_success'}, {}]);
});

test('a rewound turn is rework, and an error pasted after a mere answer is not', async () => {
  const root = assistant('Hello');
  const branch = (text: string): Fields => user(text, {parentUuid: root['uuid']});
  const episodes = await judged(
    [user('Hi'), root, branch('Add tax'), ...edit(), branch('Where is the tax table?'), assistant('In tax.ts')],
    user('TypeError: cart is not iterable'),
  );
  expect(episodes.slice(1, 3)).toMatchObject([{evidence: 'rewind'}, {outcome: 'soft_success'}]);
});

test('own rules apply in order, and their keywords are text rather than patterns', () => {
  const classify = classifierOf([
    {class: 'never', keywords: ['(.*', '']},
    {class: 'data', keywords: ['migrat*', '移行']},
    {class: 'docs', keywords: ['^document']},
  ]);
  const prompts = ['Document the migration', 'Please document it', 'Find the document', 'データを移行して'];
  expect(prompts.map(classify)).toEqual(['data', 'docs', 'other', 'data']);
});

test('only a node whose dormancy is literally false is recommended', () => {
  const map = {feature: ['#1', '#2', '#3', '#4'], question: []};
  const dormancy = {'#1': true, '#2': 'false', '#4': false};
  expect(recommendNode('feature', map, dormancy)).toBe('#4');
  expect(['question', 'bugfix', 'constructor'].map((name) => recommendNode(name, map, dormancy))).toEqual([
    null,
    null,
    null,
  ]);
  expect([recommendNode('feature', map, undefined), recommendNode('feature', null, dormancy)]).toEqual([null, null]);
});
