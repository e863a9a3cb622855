import {mkdirSync} from 'node:fs';
import {expect, test} from 'vitest';
import {repositoryOf, withRepositories} from '../../source/analysis/repositories.js';
import {select} from '../../source/analysis/selection.js';
import {inHome, writeLines} from '../support/world.js';

test.each([
  ['/code/shop/.claude/worktrees/86', '/code/shop'],
  ['/code/shop/.claude/worktrees/a/.claude/worktrees/b/src', '/code/shop'],
  ['/code/shop/.worktrees/feature/login', '/code/shop'],
  ['/code/shop/worktrees/1', '/code/shop'],
  ['/code/shop-worktrees/shop-4te/assets', '/code/shop'],
  ['/code/shop.worktrees/fix', '/code/shop'],
  ['/Users/ann/.codex/worktrees/3f2a/shop', '/Users/ann/.codex/worktrees/shop'],
  ['/Users/ann/conductor/workspaces/shop/oslo', '/Users/ann/conductor/workspaces/shop'],
  ['/home/ann/worktrees/shop/fix', '/home/ann/worktrees/shop'],
  ['/home/ann/.worktrees/shop/fix', '/home/ann/.worktrees/shop'],
  [String.raw`d:\code\shop\.claude\worktrees\1`, String.raw`D:\code\shop`],
  ['d:/code/shop/', String.raw`D:\code\shop`],
  ['/code/worktrees', '/code/worktrees'],
  ['/code/shop/', '/code/shop'],
  ['/', '/'],
])('%s belongs to %s', (project, repository) => {
  expect(repositoryOf(project)).toBe(repository);
});

test("on this machine, git's own files decide", () => {
  for (const folder of ['.', 'shop']) writeLines(inHome(folder, '.git', 'HEAD'), ['ref: refs/heads/main']);
  mkdirSync(inHome('shop', 'gone', '.git'), {recursive: true});
  writeLines(inHome('anywhere', '.git'), [`gitdir: ${inHome('shop', '.git', 'worktrees', 'anywhere')}`]);
  writeLines(inHome('shop', 'vendor', '.git'), ['gitdir: ../.git/modules/vendor']);
  const projects = [['shop', 'gone', 'too'], ['anywhere', 'src'], ['shop', 'vendor'], ['notes']];
  expect(projects.map((parts) => repositoryOf(inHome(...parts)))).toEqual([
    inHome('shop'),
    inHome('shop'),
    inHome('shop', 'vendor'),
    inHome('notes'),
  ]);
});

test('elsewhere, the other sessions tell which folders are repositories', () => {
  const sessions = [
    {project: '/Users/ann/code/shop', branch: 'main'},
    {project: '/Users/ann/code/shop/api', branch: 'main'},
    {project: '/Users/ann/.cursor/worktrees/shop/x1'},
    {project: '/Users/ann/code/wt/shop/fix'},
    {project: '/Users/ann/code', branch: 'HEAD'},
    {project: '/Users/ann', branch: 'dotfiles'},
    {project: String.raw`D:\Site`, branch: 'main'},
    {project: String.raw`d:\site\docs`},
  ];
  expect(withRepositories(sessions).map(({repository}) => repository)).toEqual([
    ...Array.from({length: 4}, () => '/Users/ann/code/shop'),
    '/Users/ann/code',
    '/Users/ann',
    String.raw`D:\Site`,
    String.raw`D:\Site`,
  ]);
});

test('a selection finds a worktree by its repository', () => {
  const sessions = ['/code/shop', '/code/shop-worktrees/a', '/code/shop/plain', '/code/blog'].map((project, index) => ({
    id: String(index),
    project,
    client: index === 3 ? ('codex' as const) : ('claude-code' as const),
  }));
  const ids = (selection: Parameters<typeof select>[1]): string =>
    select(sessions, selection)
      .map(({id}) => id)
      .join('');
  expect([ids({project: '/code/shop'}), ids({repository: '/code/blog'}), ids({client: 'codex'})]).toEqual([
    '012',
    '3',
    '3',
  ]);
});
