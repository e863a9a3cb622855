import {beforeEach, expect, test} from 'vitest';
import {assistant, attachment, user, type Fields} from '../support/records.js';
import {inProject, writeLines, writeSession} from '../support/world.js';
import {findingsNow} from './support.js';

const put = (value: Fields, ...parts: string[]): string =>
  writeLines(inProject('.claude', ...parts), [JSON.stringify(value, undefined, 1)]);

beforeEach(() => {
  writeSession([attachment('skill_listing', {names: ['listed']}), user('go')]);
  writeLines(inProject('.claude', 'skills', 'here', 'SKILL.md'), []);
});

test('a router bundle names a skill that is not installed', async () => {
  const file = put(
    {bundles: {bugs: {skills: ['here', 'listed'], optional: ['gone']}, odd: 7}},
    'skills',
    'skill-router-config.json',
  );
  expect(await findingsNow()).toMatchObject([
    {code: 'skill-missing', message: expect.stringContaining('"gone"'), evidence: [{file, line: 9}]},
  ]);
});

test.each(['patterns', 'directory_rules', 'bash_rules', 'research_rules'])("a hook's %s do", async (section) => {
  const mappings = [{pattern: 'a', skill: 'here'}, {pattern: 'b', skill: 'gone'}, {pattern: 'c'}];
  put({[section]: {mappings}}, 'hooks', 'shared', 'code-skill-patterns.json');
  expect(await findingsNow()).toMatchObject([{code: 'skill-missing', message: expect.stringContaining('"gone"')}]);
});

test('a task is stale after a day, and a warning once Stop was blocked', async () => {
  const todo = (content: string, status: string, createdAt: string): Fields => ({
    content,
    status,
    createdAt,
    createdBy: 'docs',
  });
  const todos = [
    todo('Update the docs', 'pending', '2020-01-01T10:00:00'),
    todo('Done', 'completed', '2020-01-01T10:00:00'),
    todo('New', 'pending', new Date().toISOString()),
  ];
  put({todos}, 'cache', 'hook-todos.json');
  const stale = {code: 'task-stale', message: 'The task "Update the docs" has been pending since 2020-01-01'};
  expect(await findingsNow()).toMatchObject([{...stale, severity: 'info'}]);
  writeSession([
    user('go'),
    assistant('done'),
    user('Stop hook feedback:\n[node gate.mjs]: 1 task left', {isMeta: true}),
  ]);
  expect(await findingsNow()).toMatchObject([
    {...stale, severity: 'warning', evidence: [{line: 3}, {note: 'added by docs'}]},
  ]);
});
