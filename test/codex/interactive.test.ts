import {expect, test} from 'vitest';
import {restartsOf} from '../../source/analysis/hooks/restarts.js';
import {momentsOf} from '../../source/analysis/hooks/session-moments.js';
import {codexHookRules} from '../../source/formats/codex/hook-rules.js';
import {callRowsOf, rowsOfKind, type Session} from '../../source/session/model.js';
import {linesOf} from '../core/read.js';
import {type Fields} from '../support/records.js';
import {
  call,
  codexSessions,
  completed,
  counts,
  event,
  item,
  line,
  message,
  meta,
  newId,
  output,
  threadOf,
  writeRollout,
} from './rollout.js';

const PAGINATED = {history_mode: 'paginated'};

const started = (fields: Fields = {turn_attribution: {turn_trigger: 'user'}}): Fields =>
  event('task_started', {turn_id: newId(), root_turn_id: newId(), ...fields});
const typed = (text: string): Fields => completed('UserMessage', {content: [{type: 'text', text}]});
const asked = (text: string): Fields[] => [started(), line('turn_context', {model: 'gpt-5.5'}), typed(text)];
const answered = (text: string): Fields[] => [message('assistant', text), event('task_complete')];

test("records for Codex's own use have no row, and a reviewer's tokens count only in its own rollout", () => {
  const session = threadOf(
    [
      line('retained_context', {type: 'verified_answer'}),
      line('dynamic_tools_updated', {tools: []}),
      item('configuration_update'),
      event('raw_response_completed', {guardian: {model: 'gpt-5.5'}, token_usage: counts(5)}),
    ],
    PAGINATED,
  );
  expect([linesOf(session.main), session.usage]).toEqual([[], []]);
});

test("a compaction's summary is no reply, and the compaction says who asked for it", () => {
  const compaction = (): Fields[] => [
    {...message('assistant', 'So far'), metadata: {compaction_output: true}},
    line('compacted', {message: 'So far'}),
  ];
  const {main} = threadOf(
    [started({}), ...compaction(), event('task_complete'), ...asked('go'), ...compaction(), ...answered('Gone.')],
    PAGINATED,
  );
  expect(linesOf(main)).toEqual(['compaction So far', 'prompt go', 'compaction So far', 'reply Gone.']);
  expect(rowsOfKind(main.rows, 'compaction').map(({trigger}) => trigger)).toEqual(['manual', 'auto']);
});

test("a provider's error and the user's own command read without their wrapping", () => {
  const ran = (code: number): Fields =>
    message(
      'user',
      `<user_shell_command><command>make</command><result>Exit code: ${code}\nDuration: 1 seconds\nOutput:\nbuilt</result></user_shell_command>`,
    );
  const {main} = threadOf([
    event('task_complete', {error: {message: '{"error":{"message":"No such model"}}'}}),
    ran(0),
    ran(2),
  ]);
  expect(rowsOfKind(main.rows, 'notice').map(({text}) => text)).toEqual([
    'No such model',
    'make',
    'built',
    'make',
    'Exit code 2\nbuilt',
  ]);
});

test('a prompt that steers an open turn is marked, and one after an interrupt or a crash is not', () => {
  const {main} = threadOf(
    [
      ...asked('go'),
      typed('faster'),
      event('turn_aborted', {reason: 'interrupted'}),
      ...asked('again'),
      ...asked('resumed'),
    ],
    PAGINATED,
  );
  expect(rowsOfKind(main.rows, 'prompt').flatMap(({text, isQueued}) => (isQueued ? text : []))).toEqual(['faster']);
});

test.each([
  ['to the first turn', {}],
  ['for the second time in a fork', {forked_from_id: 'origin', history_base: {thread_id: 'the first revert'}}],
])('a revert %s is shown, and the next prompt is a rewind', (_name, fields) => {
  const id = newId();
  writeRollout(id, [meta(id, {...PAGINATED, ...fields}), ...asked('blue'), ...asked('darker')], `_${newId()}`);
  const {main} = codexSessions()[0]!;
  expect(linesOf(main)[0]).toMatch(/^system Reverted/);
  expect(rowsOfKind(main.rows, 'prompt').map(({isRewind}) => isRewind)).toEqual([true, false]);
});

const FINISHED = 'Script completed\nWall time 0.1 seconds\nOutput:\n';

const runs = (id: string, command: string): Fields => call(id, 'exec', `tools.exec_command({cmd: "${command}"})`);

const ended = (command: string, {timestamp}: Fields): Fields =>
  event('item_completed', {
    item: {type: 'CommandExecution', id: `exec-${command}`, command: [command], exit_code: 0},
    started_at_ms: Date.parse(timestamp as string) + 5,
  });

const innerCommands = ({main}: Session): unknown[] =>
  rowsOfKind(main.rows, 'tool').map(({call: {inner = []}}) => inner.map(({text}) => text));

test.each([
  ['finished', FINISHED],
  ['gone to the background', 'Script running with cell ID 1\nWall time 1 seconds\nOutput:\n'],
  ['been interrupted', 'aborted by user after 1s'],
])('a command that ends after its script has %s is shown once, under that script', (_name, text) => {
  const [slow, left, quick] = [runs('a', 'serve'), output('a', text), runs('b', 'ls')];
  const session = threadOf(
    [slow, left, quick, ended('serve', slow), ended('ls', quick), output('b', FINISHED)],
    PAGINATED,
  );
  expect(innerCommands(session)).toEqual([['serve'], ['ls']]);
});

test('of two scripts that run one command, the later has what started after it', () => {
  const first = [runs('a', 'make'), output('a', 'Script running with cell ID 1\nWall time 1 seconds\nOutput:\n')];
  const second = runs('b', 'make');
  const session = threadOf([...first, second, output('b', FINISHED), ended('make', second)], PAGINATED);
  expect(innerCommands(session)).toEqual([[], ['make']]);
});

test("a script's MCP calls and images have rows, under the names that hooks know", () => {
  const {main} = threadOf(
    [
      call('a', 'exec', 'work()'),
      completed('McpToolCall', {
        id: 'exec-1',
        server: 'my-db',
        tool: 'drop-all',
        status: 'failed',
        error: {message: 'user cancelled MCP tool call'},
      }),
      completed('McpToolCall', {id: 'exec-2', server: 'codex', tool: 'list_mcp_resources'}),
      completed('ImageView', {id: 'exec-3', path: 'file:///shots/log%20in.png'}),
    ],
    PAGINATED,
  );
  const calls = callRowsOf(main.rows)
    .slice(1)
    .map((row) => row.call);
  expect(calls.map(codexHookRules.toolName)).toEqual(['mcp__my_db__drop_all', 'list_mcp_resources', 'view_image']);
  expect(calls).toMatchObject([{result: {isRejected: true}}, {}, {action: {kind: 'read', path: '/shots/log in.png'}}]);
});

test('a review fires no Stop and no subagent hook, and a guardian fires nothing', () => {
  const [id, review, guardian] = [newId(), newId(), newId()];
  const request = (): Fields => line('token_usage_record', {response_id: newId(), usage: counts(5)});
  const child = (own: string, subagent: unknown): Fields => meta(own, {parent_thread_id: id, source: {subagent}});
  writeRollout(id, [meta(id), ...asked('review it'), completed('ExitedReviewMode'), ...answered('Sound.')]);
  writeRollout(review, [child(review, 'review'), ...asked('review it'), request(), ...answered('Sound.')]);
  writeRollout(guardian, [child(guardian, {other: 'guardian'}), request(), ...answered('Allow.')]);
  const session = codexSessions()[0]!;
  const moments = momentsOf(session, restartsOf(session), {
    rules: codexHookRules,
    events: new Set(['PreModelRequest']),
  });
  expect(moments.map((moment) => moment.event)).toEqual(['SessionStart', 'UserPromptSubmit', 'PreModelRequest']);
});

test('a turn that was killed after a remark fired no Stop', () => {
  const session = threadOf([...asked('go'), message('assistant', 'Looking.', {phase: 'commentary'})], PAGINATED);
  const moments = momentsOf(session, restartsOf(session), {rules: codexHookRules, events: new Set()});
  expect(moments.map((moment) => moment.event)).toEqual(['SessionStart', 'UserPromptSubmit']);
});
