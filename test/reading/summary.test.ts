import * as fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {plannedAgents, plannedPaths} from '../../source/analysis/work/plan-names.js';
import {workOf} from '../../source/analysis/work/work.js';
import {filesPage} from '../../source/ui/reading/files-page.js';
import {planPage} from '../../source/ui/reading/plan-page.js';
import {summaryPage} from '../../source/ui/reading/summary-page.js';
import {assistant, call, failure, record, result, user, type Fields} from '../support/records.js';
import {inProject, OTHER_SESSION, runCli, runJson, SESSION, writeSession, writeSubagent} from '../support/world.js';
import {sessionOf, view} from './support.js';

const done = (id: string, name: string, input: Fields, output = 'ok', fields?: Fields): Fields[] => [
  call(id, name, input),
  result(id, output, fields),
];
const edit = (id: string, file: string, after = 'b'): Fields[] =>
  done(id, 'Edit', {file_path: inProject(file), old_string: 'a', new_string: after});
const write = (id: string, file: string, content: string): Fields[] =>
  done(id, 'Write', {file_path: inProject(file), content});
const ran = (id: string, command: string, output: string): Fields[] => done(id, 'Bash', {command}, output);

describe('commits', () => {
  const commitsOf = (...lines: Fields[]): unknown[] =>
    workOf(sessionOf(lines)).commits.map(({sha, subject}) => [sha, subject]);

  test.each([
    ['git add . && git -C "my app" commit -m x', '[main (root-commit) 1a2b3c4] Start', [['1a2b3c4', 'Start']]],
    [
      'git cherry-pick a b',
      '[detached HEAD 1a2b3c4] One\n[fix/x 5d6e7f8] Two',
      [
        ['1a2b3c4', 'One'],
        ['5d6e7f8', 'Two'],
      ],
    ],
    ['git commit -qm "Round up" && git log --oneline -2', '1a2b3c4 Round up\n5d6e7f8 Older', [['1a2b3c4', 'Round up']]],
    ['git commit -q -m "$(cat <<\'EOF\'\nRound up\n\nWhy\nEOF\n)"', '', [[undefined, 'Round up']]],
    ['cat build.log', '[main 1a2b3c4] Quoted', []],
    ['grep "git commit" notes', '[main 1a2b3c4] Quoted', []],
    ['git commit -q -m x; true', 'nothing to commit, working tree clean', []],
  ])('%j', (command, output, commits) => {
    expect(commitsOf(...ran('t1', command, output))).toEqual(commits);
  });

  test.each(['\n', 'a=;', ';git -c ', ' '])('a command of %j over and over holds none', (piece) => {
    expect(commitsOf(...ran('t1', `git ${piece.repeat(200_000)}`, ''))).toEqual([]);
  });

  test('a commit stands though the push after it failed', () => {
    const failed = failure('t1', 'Exit code 1\n[main 1a2b3c4] Fix\n! [rejected]');
    expect(commitsOf(call('t1', 'Bash', {command: 'git commit -m Fix && git push'}), failed)).toEqual([
      ['1a2b3c4', 'Fix'],
    ]);
  });

  test("the client's own note is one with what git printed", () => {
    const noted = {toolUseResult: {gitOperation: {commit: {sha: '1a2b3c4d'}}}};
    expect(commitsOf(...done('t1', 'Bash', {command: 'git commit'}, '[main 1a2b3c4] Fix', noted))).toEqual([
      ['1a2b3c4', 'Fix'],
    ]);
  });
});

test('a pull request counts once, and not where it is only looked at', () => {
  const url = 'https://example.com/shop/pull/4';
  const lines = [
    ...ran('t1', 'gh pr view 3', 'https://example.com/shop/pull/3'),
    ...ran('t2', 'gh pr create', url),
    {type: 'pr-link', prUrl: url},
  ];
  expect(workOf(sessionOf(lines)).pullRequests).toMatchObject([{url, spot: {callId: 't2'}}]);
});

test('open tasks follow each later change', () => {
  const add = (id: string, subject: string): Fields[] =>
    done(`add${id}`, 'TaskCreate', {subject}, `Task #${id} created successfully`);
  const set = (id: string, status: string): Fields[] => done(`set${id}`, 'TaskUpdate', {taskId: id, status});
  const lines = [
    ...add('1', 'Done'),
    ...add('2', 'Dropped'),
    ...add('3', 'Open'),
    ...set('1', 'completed'),
    ...set('2', 'deleted'),
    ...set('3', 'in_progress'),
  ];
  expect(workOf(sessionOf(lines)).openTasks).toMatchObject([{text: 'Open', status: 'in_progress'}]);
});

test("a write over a file is counted by the client's own diff", () => {
  const structuredPatch = [{oldStart: 1, newStart: 1, lines: [' a', '-b', '+c']}];
  const lines = done('t1', 'Write', {file_path: inProject('a.ts'), content: 'a\nc'}, 'ok', {
    toolUseResult: {structuredPatch},
  });
  expect(workOf(sessionOf(lines)).files).toMatchObject([{path: 'a.ts', added: 1, removed: 1}]);
});

test("the page sets a subagent's report beside what it did, and each item opens its row", async () => {
  writeSubagent(
    'a1',
    [user('Test'), call('s1', 'Bash', {command: 'npm test'}), failure('s1', 'Exit code 1'), assistant('All pass')],
    {toolUseId: 't1'},
  );
  const recap = record('system', {subtype: 'away_summary', content: 'Half done. (disable recaps in /config)'});
  const page = await view(
    summaryPage(sessionOf([user('Fix'), ...done('t1', 'Agent', {prompt: 'Test'}), ...edit('t2', 'a.ts'), recap])),
  );
  expect(page.texts.join('\n')).toMatch(
    /Half done\.\n[^]*said +All pass\n +did +1 call, 1 failed.*edited no file.*\n +failed npm test/,
  );
  expect(page.open('npm test')).toMatchObject({place: {sessionId: SESSION, agentId: 'a1', callId: 's1'}});
  expect(page.open('a.ts')).toMatchObject({place: {callId: 't2'}});
});

describe('the week', () => {
  const note = (...flags: string[]): string => runCli(['summary', '--since', '2026-04', ...flags]).stdout;

  test('holds a copied commit once, and only the last seven days by default', () => {
    const copied = [user('Fix'), ...ran('t1', 'git commit', '[main 1a2b3c4] Round up')];
    writeSession(copied);
    writeSession([...copied, user('Aside'), assistant('ok')], OTHER_SESSION);
    expect(note().match(/Round up/g)).toHaveLength(1);
    expect(note()).toContain('## shop\n\n2 sessions · 1 commit');
    expect(runJson('summary')).toEqual([]);
  });

  test('masks a secret before the title is cut, and keeps log text from being markup', () => {
    writeSession([
      user(`${'word '.repeat(20)}ghp_${'A1b2C3d4E5'.repeat(3)}f6G7h8`),
      ...ran('t1', 'git commit', '[main 1a2b3c4] <img src=x> ![a](b)'),
    ]);
    for (const printed of [note(), note('--json'), runCli(['summary', SESSION]).stdout])
      expect(printed).toMatch(/^(?![^]*ghp_A1)[^]*masked/);
    expect(note()).not.toMatch(/<img|!\[a\]\(/);
  });
});

describe('a plan', () => {
  const planOf = (...lines: Fields[]): unknown => workOf(sessionOf(lines)).plan;
  const proposed = (id: string, plan?: string): Fields[] => done(id, 'ExitPlanMode', {plan});

  test('names files, and not addresses, code or products', () => {
    const text =
      'In **src/tax.ts:12** and `cart.py`, e.g. set user.name (Node.js 1.2.3, https://x.io/a.ts). GET /orders.csv. See tax.ts, lib/, ui/*.tsx and /shop/док/а.md.';
    expect(plannedPaths(text, '/shop')).toEqual({
      files: ['src/tax.ts', 'cart.py', 'док/а.md'],
      folders: ['lib/', 'ui/'],
    });
    expect(plannedAgents('The main agent starts the `reviewer` agent. Agent: test-runner')).toEqual([
      'reviewer',
      'test-runner',
    ]);
  });

  test('names only what its text holds', async () => {
    const text = fc.string({unit: fc.constantFrom('a', '.ts', '/', '*', '.', ' ', '@', '`', ':')});
    await fc.assert(
      fc.property(text, (it) => {
        for (const file of plannedPaths(it, undefined).files) expect(it).toContain(file);
      }),
      {seed: 1},
    );
  });

  test('in HTML is read as text, with its later edits', () => {
    const html =
      '<style>a.css{}</style><h1>Tax &amp; cart</h1><ul><li><code>src/tax.ts</code></li><li>src/old.ts</li></ul>';
    const written = write('t0', 'plans/7.html', html);
    const reworded = done('t1', 'Edit', {
      file_path: inProject('plans/7.html'),
      old_string: 'old.ts',
      new_string: 'cart.ts',
    });
    expect(planOf(...written, ...reworded, ...edit('t2', 'src/tax.ts'), ...edit('t3', 'auth.ts'))).toMatchObject({
      text: '# Tax & cart\n\n- `src/tax.ts`\n- src/cart.ts',
      source: 'plans/7.html',
      files: {notTouched: ['src/cart.ts'], notPlanned: [{name: 'auth.ts'}]},
    });
  });

  test("in plan mode is the approved one, read from the client's plan file, against what came after it", () => {
    const rejected = [call('t4', 'ExitPlanMode', {plan: 'Other'}), failure('t4', "The user doesn't want to")];
    const lines = [
      ...edit('t0', 'before.ts'),
      ...write('t1', '../.claude/plans/x.md', 'Change a.ts'),
      ...proposed('t2'),
      ...edit('t3', 'a.ts'),
      ...rejected,
    ];
    expect(planOf(...lines)).toMatchObject({
      text: 'Change a.ts',
      isApproved: true,
      files: {notTouched: [], notPlanned: []},
    });
  });

  test('that opens a fresh session is a plan too', () => {
    expect(planOf(user('Implement the following plan:\n\nChange a.ts'))).toMatchObject({files: {notTouched: ['a.ts']}});
  });

  test("is shown as the agent's own statement, with the subagents that differ", async () => {
    const lines = [
      ...proposed('t0', 'Ask the `reviewer` agent'),
      ...done('t1', 'Agent', {prompt: 'Go', subagent_type: 'coder'}),
    ];
    const page = await view(planPage(sessionOf(lines)));
    expect(page.header[0]).toContain("The agent's own statement");
    expect(page.texts.join('\n')).toMatch(/not started\n○ reviewer\n[^]*not planned\n\+ coder/);
    expect(page.open('coder')).toMatchObject({place: {callId: 't1'}});
  });
});

describe("a file's history", () => {
  function twoSessions(): Fields[] {
    const first = [user('Round down'), ...edit('t1', 'tax.ts', 'floor'), ...edit('t2', 'docs/tax.ts')];
    writeSession([...first, user('Round up'), ...edit('t3', 'tax.ts', 'ceil')], OTHER_SESSION);
    writeSession(first);
    return first;
  }

  test('gives each diff once, newest first, with its prompt', () => {
    twoSessions();
    const edits = [
      {prompt: 'Round up', diff: '-a\n+ceil'},
      {prompt: 'Round down', diff: '-a\n+floor', sessionId: SESSION},
    ];
    for (const name of ['tax.ts', 'tax', inProject('tax.ts'), './shop/tax.ts'])
      expect(runJson('changes', name)).toMatchObject(edits);
    expect(runJson('changes', 'tax.ts', '--limit', '1')).toHaveLength(1);
  });

  test('opens from the files of one session', async () => {
    const files = await view(filesPage(sessionOf(twoSessions())), 2);
    const history = await (await files.openPage('docs/tax.ts')).openPage('history');
    expect(history.texts.join('\n')).toMatch(/you Round down\n→ Edit.*\n- a\n\+ b/);
  });
});
