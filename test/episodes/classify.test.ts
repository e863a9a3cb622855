import {expect, test} from 'vitest';
import {classifierOf, classifyPrompt, signalOf} from '../../source/analysis/episodes/classify.js';
import {recommendNode} from '../../source/analysis/episodes/recommend.js';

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
  ['', 'other'],
])('"%s" is of class %s', (prompt, expected) => {
  expect(classifyPrompt(prompt)).toBe(expected);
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
  ['/deploy staging', 'new_task'],
  ['how does it round?', 'neutral'],
])('"%s" signals %s', (prompt, expected) => {
  expect(signalOf(prompt, false)).toBe(expected);
});

test("a session's first prompt corrects nothing", () => {
  expect(signalOf('Revert the last commit', true)).toBe('new_task');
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
