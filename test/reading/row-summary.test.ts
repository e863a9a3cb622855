import {expect, test} from 'vitest';
import {rowSummary} from '../../source/analysis/reading/row-summary.js';
import {projectPath} from '../../source/base/project-path.js';
import {lineText} from '../../source/ui/line.js';
import {rowCells} from '../../source/ui/reading/row-cells.js';
import {assistant, call, failure, hook, attachment, result, user, type Fields} from '../support/records.js';
import {inProject, runCli, SESSION, writeSubagent} from '../support/world.js';
import {sessionOf} from './support.js';

function summaries(lines: Fields[]): string[] {
  const session = sessionOf(lines);
  return session.main.rows.map((row) => rowSummary(row, session)).map(({label, text}) => `${label}|${text}`);
}

test.each<[string, Fields, string]>([
  ['Bash', {command: 'npm test\nnpm run lint', description: 'Check'}, 'Bash|npm test npm run lint # Check'],
  ['Read', {file_path: '/etc/hosts', offset: 10, limit: 5}, 'Read|/etc/hosts lines 10–14'],
  ['Edit', {file_path: 'a.ts', old_string: 'a\nb\nc', new_string: 'a\nx\ny\nc'}, 'Edit|a.ts +2 -1'],
  ['MultiEdit', {file_path: 'a.ts', edits: [{old_string: 'a', new_string: 'b'}, {old_string: 'c'}]}, 'Edit|a.ts +1 -2'],
  ['Write', {file_path: 'a.ts', content: 'a\r\nb\r\n'}, 'Write|a.ts +2'],
  ['Write', {file_path: 'a.ts', content: 'x\n'.repeat(150_000)}, 'Write|a.ts 300 kB'],
  ['Grep', {pattern: 'round', path: 'src', glob: '*.ts'}, 'Grep|round in src *.ts'],
  ['TodoWrite', {todos: [{status: 'completed'}, {content: 'Ship', status: 'in_progress'}]}, 'Todos|1/2 done Ship'],
  ['AskUserQuestion', {questions: [{question: 'Which?'}, {}]}, 'Ask|Which? and 1 more'],
  ['ExitPlanMode', {plan: '# Plan: Round once\n\nSteps'}, 'Plan|Round once'],
  ['Agent', {subagent_type: 'coder', description: 'Fix it'}, 'Agent|coder: Fix it'],
  ['SendMessage', {to: 'lead', message: 'Done'}, 'Send|to lead: Done'],
  ['mcp__db__run__query', {sql: 'select 1', ids: [1, 2]}, 'MCP|db·run__query sql: select 1 ids: [2]'],
  ['toString', {on: true, deep: {a: 1}}, 'toString|on: true deep: {…}'],
  ['Edit', {file_path: {}, old_string: null, edits: 3}, 'Edit|'],
  ['Bash', {command: 'a\u001B[2J\u202Eb\tc'}, 'Bash|ab c'],
])('a call to %s is summarised (%#)', (name, input, expected) => {
  expect(summaries([call('t1', name, input)])).toEqual([expected]);
});

test('a call with the wrong fields shows the fields that it has', () => {
  const lines = [call('t1', 'Monitor', {until: 'done'}), failure('t1', '<tool_use_error>Bad input</tool_use_error>')];
  expect(summaries(lines)).toEqual(['Monitor|until: done']);
});

test('paths and commands are relative to the project', () => {
  const command = `cd ${inProject()} && cat ${inProject()}/a.ts`;
  expect(summaries([call('t1', 'Bash', {command})])).toEqual(['Bash|cat ./a.ts']);
  expect(projectPath('c:/Shop/src/a.ts', 'C:\\shop\\')).toBe('src/a.ts');
  expect(projectPath('/shop-two/a.ts', '/shop')).toBe('/shop-two/a.ts');
});

test("a monitor's start, notifications and stop name it", () => {
  const lines = [
    call('t1', 'Monitor', {command: 'poll', description: 'Inbox', persistent: true}),
    result('t1', 'Monitor started', {toolUseResult: {taskId: 'm1'}}),
    user('<task-notification><task-id>m1</task-id><event>new mail</event></task-notification>'),
    call('t2', 'TaskStop', {task_id: 'm1'}),
  ];
  expect(summaries(lines)).toEqual([
    'Monitor|start, persistent: Inbox poll',
    'Monitor|event: new mail',
    'Monitor|stop: Inbox',
  ]);
});

test('a task named by number gets its subject', () => {
  const created = [call('t1', 'TaskCreate', {subject: 'Ship'}), result('t1', 'Task #4 created successfully')];
  expect(summaries([...created, call('t2', 'TaskUpdate', {taskId: '4', status: 'completed'})])[1]).toBe(
    'Todos|#4 completed Ship',
  );
});

test('a hook gives its script, outcome and injected text', () => {
  const blockingError = {command: 'python check.py', blockingError: 'Tests fail'};
  const lines = [
    hook('SessionStart:startup', 'f1', 'node tools/brief.mjs', {content: 'Read the plan', stdout: 'Read the plan'}),
    attachment('hook_blocking_error', {hookName: 'Stop', hookEvent: 'Stop', toolUseID: 'f2', blockingError}),
  ];
  expect(summaries(lines)).toEqual([
    'hook|SessionStart:startup tools/brief.mjs +13 B context Read the plan',
    'hook|Stop check.py blocked Tests fail',
  ]);
});

test('the status tells how a call ended and what is under it', () => {
  writeSubagent('a1', [user('go'), call('s1'), call('s2')], {agentType: 'coder', toolUseId: 't2'});
  const session = sessionOf([
    call('t1'),
    failure('t1', 'Exit code 3\nboom'),
    call('t2', 'Agent', {description: 'Fix'}),
    result('t2'),
    call('t3', 'Glob', {pattern: '*'}),
    result('t3', 'a\nb'),
    call('t4'),
  ]);
  expect(session.main.rows.map((row) => lineText(rowCells(row, session).status!))).toEqual([
    '✗ exit 3 1.0s',
    '▸ 2 calls 1.0s',
    '2 files 1.0s',
    'no result',
  ]);
});

test('show prints summaries with their status', () => {
  sessionOf([user('hi'), assistant('## **Done**'), call('t1'), failure('t1', 'Exit code 1')]);
  expect(runCli(['show', SESSION]).stdout).toMatch(/claude +Done\n.*Bash +ls {2}✗ exit 1/);
});
