import {expect, test} from 'vitest';
import {callRowsOf, rowsOfKind, type Session} from '../../source/session/model.js';
import {linesOf} from '../core/read.js';
import {inProject} from '../support/world.js';
import {
  call,
  codexSessions,
  completed,
  event,
  exited,
  item,
  line,
  message,
  newId,
  output,
  reply,
  threadOf,
  turn,
  writeRollout,
} from './rollout.js';

const PAGINATED = {history_mode: 'paginated'};
const FINISHED = 'Script completed\nWall time 0.1 seconds\nOutput:\n';
const FAILED = 'Script failed\nWall time 0.1 seconds\nOutput:\n';

const outcomesOf = ({main}: Session): unknown[] =>
  callRowsOf(main.rows).map(({call: {action, result}}) => [
    action.kind === 'shell' ? action.command : action.kind,
    result?.refusal ?? result?.exitCode ?? (result?.isError ? 'failed' : 'ok'),
  ]);

test('a prompt is what the user typed, in each dialect, and never what Codex injected', () => {
  const injected = [
    message('developer', 'Be careful.'),
    message('user', '# AGENTS.md instructions for /a\n\nBe brief.'),
  ];
  const legacy = threadOf([...injected, ...turn('fix it'), ...reply('Fixed.')]);
  const paginated = threadOf(
    [
      ...injected,
      message('user', 'fix it'),
      completed('UserMessage', {content: [{type: 'text', text: 'fix it'}]}),
      completed('AgentMessage'),
      message('assistant', 'Fixed.'),
    ],
    PAGINATED,
  );
  const id = newId();
  const bare = [
    ...injected,
    message('user', `<environment_context><cwd>${inProject()}</cwd></environment_context>`),
    message('user', 'fix it'),
    message('assistant', 'Fixed.'),
  ];
  writeRollout(id, [
    {id, timestamp: '2025-08-01T00:00:00Z', instructions: null},
    {record_type: 'state'},
    ...bare.map(({payload}) => JSON.stringify(payload)),
  ]);
  for (const session of [legacy, paginated, codexSessions().find((one) => one.id === id)!]) {
    expect([session.client, session.title, session.project]).toEqual(['codex', 'fix it', inProject()]);
    expect(linesOf(session.main)).toEqual(['prompt fix it', 'reply Fixed.']);
  }
});

test("an editor's open files stay out of the prompt", () => {
  expect(threadOf(turn('# Context from my IDE setup:\n\n- a.ts\n\n## My request for Codex:\nrename it')).title).toBe(
    'rename it',
  );
});

test('each generation of the shell tool gives its exit code, and other text is a failure', () => {
  const session = threadOf([
    call('a', 'shell', {command: ['bash', '-lc', 'make']}),
    output('a', JSON.stringify({output: 'no rule', metadata: {exit_code: 2, duration_seconds: 1.5}})),
    call('b', 'shell_command', {command: 'ls'}),
    output('b', 'Exit code: 0\nWall time: 0 seconds\nOutput:\nProcess exited with code 9'),
    call('c', 'exec_command', {cmd: 'false'}),
    output('c', exited(1, '')),
    call('d', 'exec_command', {cmd: 'curl x'}),
    output('d', 'the sandbox said no'),
    call('e', 'exec_command', {cmd: 'rm x'}),
    output('e', 'aborted by user after 2s'),
  ]);
  expect(outcomesOf(session)).toEqual([
    ['make', 2],
    ['ls', 0],
    ['false', 1],
    ['curl x', 'failed'],
    ['rm x', 'denied'],
  ]);
});

test("a long command's exit belongs to it, and not to the poll that saw it", () => {
  const session = threadOf([
    call('a', 'exec_command', {cmd: 'npm test'}),
    output('a', 'Chunk ID: 1\nWall time: 1 seconds\nProcess running with session ID 7\nOutput:\nstarted\n'),
    call('b', 'write_stdin', {session_id: 7, chars: ''}),
    output('b', exited(1, '2 failed')),
  ]);
  expect(outcomesOf(session)).toEqual([
    ['npm test', 1],
    ['task', 'ok'],
  ]);
  expect(rowsOfKind(session.main.rows, 'tool')[0]!.call.result!.text).toMatch(/started.*2 failed/s);
});

test('an MCP call fails by its event alone', () => {
  const session = threadOf([
    call('a', 'query', {sql: 'x'}, {namespace: 'mcp__db'}),
    event('mcp_tool_call_end', {
      call_id: 'a',
      result: {Ok: {content: [{type: 'text', text: 'bad sql'}], isError: true}},
    }),
    output('a', 'bad sql'),
  ]);
  expect(rowsOfKind(session.main.rows, 'tool').map(({call: {action, result}}) => [action, result?.isError])).toEqual([
    [{kind: 'mcp', server: 'db', tool: 'query'}, true],
  ]);
});

test('a patch is a change to each of its files, also when it is passed to the shell', () => {
  const patch = `*** Begin Patch
*** Add File: new.ts
+one
*** Update File: old.ts
*** Move to: moved.ts
@@ function a
 keep
-before
+after
*** Delete File: gone.ts
*** End Patch`;
  const session = threadOf([call('a', 'apply_patch', patch), call('b', 'shell', {command: ['apply_patch', patch]})]);
  const changes = [
    {path: 'new.ts', operation: 'write', edits: [{before: '', after: 'one\n'}]},
    {
      path: 'old.ts',
      operation: 'edit',
      edits: [{before: 'keep\nbefore\n', after: 'keep\nafter\n'}],
      movedTo: 'moved.ts',
    },
    {path: 'gone.ts', operation: 'delete', edits: []},
  ];
  expect(rowsOfKind(session.main.rows, 'tool').map(({call: {action}}) => action)).toMatchObject([{changes}, {changes}]);
});

test('a script is one call, with the commands and patches that it ran as its children', () => {
  const session = threadOf(
    [
      call('a', 'exec', 'await tools.exec_command({cmd: "exit 3"}); await tools.apply_patch(patch)'),
      completed('CommandExecution', {
        id: 'exec-1',
        command: ['/bin/bash', '-lc', 'exit 3'],
        exit_code: 3,
        status: 'failed',
      }),
      completed('FileChange', {
        id: 'exec-2',
        changes: {'a.ts': {type: 'update', unified_diff: '@@ -4 +4 @@\n-a\n+b\n'}},
      }),
      output('a', FINISHED, 'done'),
    ],
    PAGINATED,
  );
  expect([linesOf(session.main), outcomesOf(session)]).toEqual([
    ['tool a'],
    [
      ['script', 'ok'],
      ['exit 3', 3],
      ['edit', 'ok'],
    ],
  ]);
  expect(callRowsOf(session.main.rows)[2]!.call.result!.patch).toEqual([
    {oldStart: 4, newStart: 4, lines: ['-a', '+b']},
  ]);
});

test("where no event tells of a script's command, it is read from the code", () => {
  const session = threadOf([
    call('a', 'exec', String.raw`text(await tools.exec_command({cmd: "echo \"hi\"", workdir: "/"}))`),
    output('a', FINISHED, JSON.stringify({chunk_id: '1', exit_code: 4, output: 'hi'})),
    call('b', 'exec', "await tools.exec_command({cmd: 'rm -rf ' + folder})"),
    output('b', FINISHED, ''),
  ]);
  expect(outcomesOf(session)).toEqual([
    ['script', 'ok'],
    ['echo "hi"', 4],
    ['script', 'ok'],
  ]);
});

test('what hooks did is shown under the event that did it', () => {
  const context = (text: string): ReturnType<typeof message> =>
    message('developer', text, {
      internal_chat_message_metadata_passthrough: {content_item_kinds: ['hooks.additional_context']},
    });
  const [started, settings, ...prompt] = turn('go');
  const {hookRuns} = threadOf(
    [
      started!,
      settings!,
      context('at the start'),
      ...prompt,
      context('for the prompt'),
      call('a', 'exec', 'await tools.exec_command({cmd: "deploy"})'),
      output('a', FAILED, 'Script error:\nCommand blocked by PreToolUse hook: not today'),
      message('user', '<hook_prompt hook_run_id="stop:1:/hooks.json">run the tests</hook_prompt>'),
      ...turn('blocked').slice(0, 2),
      event('task_complete', {last_agent_message: null}),
    ],
    PAGINATED,
  );
  expect(hookRuns.map(({name, outcome, context: added, message: said}) => [name, outcome, added ?? said])).toEqual([
    ['SessionStart', 'ok', 'at the start'],
    ['UserPromptSubmit', 'ok', 'for the prompt'],
    ['PreToolUse:Bash', 'blocked', 'not today'],
    ['Stop', 'blocked', 'run the tests'],
    ['UserPromptSubmit', 'blocked', 'The turn ended before its prompt reached the model'],
  ]);
});

test('reasoning, skills, compaction, interrupts and rollbacks have rows, and a new record is kept', () => {
  const session = threadOf([
    message('developer', '<skills_instructions>\n### Available skills\n- deploy: Ships. (file: /s/deploy/SKILL.md)\n'),
    message('user', '<skill>\n<name>deploy</name>\n</skill>'),
    item('reasoning', {summary: [{type: 'summary_text', text: 'Plan'}]}),
    item('reasoning', {summary: [], encrypted_content: 'x'}),
    line('compacted', {message: 'So far', replacement_history: [{type: 'message', role: 'user', content: 'old'}]}),
    event('context_compacted'),
    event('turn_aborted', {reason: 'interrupted'}),
    event('thread_rolled_back', {num_turns: 2}),
    event('novelty'),
  ]);
  expect([session.listedSkills, ...linesOf(session.main).slice(1)]).toEqual([
    ['deploy'],
    'thinking Plan',
    'compaction So far',
    'interrupt Interrupted',
    'system Rolled back turns: 2',
    'unknown event_msg: novelty',
  ]);
});

test('two records on one line are both read', () => {
  const joined = [event('user_message', {message: 'go'}), message('assistant', 'Gone.')].map((one) =>
    JSON.stringify(one),
  );
  const session = threadOf([joined.join(''), `${joined[1]}{"timestamp":`]);
  expect([linesOf(session.main).slice(0, 2), session.unread.length]).toEqual([['prompt go', 'reply Gone.'], 1]);
});

test('a rollout whose first line is damaged keeps its client and project', () => {
  writeRollout(newId(), ['{"timestamp":', line('turn_context', {cwd: inProject()}), ...turn('go')]);
  expect(codexSessions()).toMatchObject([{client: 'codex', project: inProject(), title: 'go'}]);
});

test("a script's row says what it runs, and an agent is named by its task and not by its id", () => {
  const {main} = threadOf([
    call('a', 'exec', 'await tools.apply_patch(patch); await tools.exec_command({cmd: "make"})'),
    call('b', 'spawn_agent', {message: 'Check the links'}),
    output('b', '{"agent_id":"thread-2","nickname":"Ada"}'),
    call('c', 'close_agent', {target: 'thread-2'}),
    call('d', 'send_message', {target: '/root/docs', message: 'gAAAAsealed'}),
  ]);
  expect(rowsOfKind(main.rows, 'tool').map(({call: {action}}) => action)).toMatchObject([
    {summary: '1 edit · make'},
    {prompt: 'Check the links'},
    {subject: 'close “Check the links…”'},
    {to: 'docs', text: '(encrypted)'},
  ]);
});
