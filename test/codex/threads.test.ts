import {copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import {gzipSync} from 'node:zlib';
import {expect, test, vi} from 'vitest';
import {summarise} from '../../source/analysis/summary.js';
import {formatOf} from '../../source/formats/formats.js';
import {spendOf} from '../../source/session/usage.js';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {linesOf, linksOf} from '../core/read.js';
import {inHome, runJson, SESSION, writeLines} from '../support/world.js';
import {
  call,
  childOf,
  codexSessions,
  completed,
  counts,
  event,
  inCodex,
  line,
  meta,
  newId,
  output,
  reply,
  threadOf,
  tokenCount,
  turn,
  writeRollout,
} from './rollout.js';

test('a count is added only when the total moved, and input leaves out what the cache served', () => {
  const cached = event('token_count', {info: {last_token_usage: counts(100, 60), total_token_usage: counts(100, 60)}});
  const {usage} = threadOf([...turn('go'), event('token_count', {info: null}), cached, cached, tokenCount(7, 50)]);
  expect(spendOf(usage).tokens).toEqual({input: 47, output: 20, cacheRead: 60, cacheWrite: 0});
});

test('once a rollout has usage records, they alone count', () => {
  const record = (id: string): ReturnType<typeof line> =>
    line('token_usage_record', {response_id: id, model: 'gpt-5.4', usage: counts(100)});
  const {usage} = threadOf([...turn('go'), tokenCount(1, 1), record('r1'), tokenCount(100, 101), record('r2')]);
  expect(usage.map(({charges: [charge]}) => [charge!.model, charge!.input])).toEqual([
    ['gpt-5.5', 1],
    ['gpt-5.4', 100],
    ['gpt-5.4', 100],
  ]);
});

test("a fork's replayed history is shown as such, and counts under its origin only", () => {
  const origin = newId();
  const history = [meta(origin), ...turn('first'), ...reply('One.'), tokenCount(100, 100)];
  writeRollout(origin, history);
  const fork = newId();
  writeRollout(fork, [
    meta(fork, {forked_from_id: origin}),
    ...history,
    ...turn('second'),
    tokenCount(100, 100),
    tokenCount(5, 105),
  ]);
  const session = codexSessions().find(({id}) => id === fork)!;
  expect(summarise(session)).toMatchObject({forkOf: origin, title: 'second', prompts: 1, tokens: {input: 5}});
  expect(linesOf(session.main)).toEqual([
    `system Forked from ${origin}`,
    'replayed first',
    'replayed One.',
    'prompt second',
  ]);
  expect(runJson<{total: unknown}>('usage', inCodex()).total).toMatchObject({tokens: {input: 105}});
  expect(runJson('search', 'first', inCodex()).map((hit) => hit['sessionId'])).toEqual([origin]);
});

function writeFamily(): {root: string; child: string; grandchild: string; file: string} {
  const [root, child, grandchild] = [newId(), newId(), newId()] as const;
  const file = writeRollout(root, [
    meta(root),
    ...turn('go'),
    call('a', 'spawn_agent', {message: 'look'}),
    output('a', JSON.stringify({agent_id: child, nickname: 'Ada'})),
  ]);
  writeRollout(child, [
    meta(child, childOf(root)),
    ...turn('look'),
    call('b', 'spawn_agent', {task_name: 'deep', message: 'gAAAAsecret'}),
    completed('SubAgentActivity', {id: 'b', kind: 'started', agent_thread_id: grandchild}),
    output('b', '{"task_name":"/root/deep"}'),
    tokenCount(1, 1),
  ]);
  writeRollout(grandchild, [meta(grandchild, childOf(child, 2)), ...turn('dig'), tokenCount(2, 2)]);
  return {root, child, grandchild, file};
}

test('subagents fold into their root at any depth, also when one file is named', () => {
  const {root, child, grandchild, file} = writeFamily();
  threadOf(turn('another session'));
  const [session, ...others] = loadSessions([file]).sessions;
  expect([session!.id, others, linksOf(session!)]).toEqual([
    root,
    [],
    {[child]: ['a', undefined], [grandchild]: ['b', child]},
  ]);
  expect(summarise(session!)).toMatchObject({
    prompts: 1,
    toolCalls: 2,
    subagents: 2,
    isPartial: false,
    tokens: {input: 3},
  });
});

test("subagents whose parent's rollout is gone are listed under its id", () => {
  const {root, file} = writeFamily();
  rmSync(file);
  expect(codexSessions().map(summarise)).toMatchObject([{id: root, client: 'codex', subagents: 2, isListed: true}]);
});

test('a subagent whose rollout is gone makes the cost partial, with and without the index', () => {
  const session = threadOf([
    ...turn('go'),
    call('a', 'spawn_agent', {message: 'look'}),
    output('a', JSON.stringify({agent_id: newId(), nickname: 'Ada'})),
    tokenCount(1, 1),
  ]);
  expect([session.subagents.map(({evidence}) => evidence), summarise(session).isPartial]).toEqual([['none'], true]);
  expect(runJson<{total: unknown}>('usage', inCodex()).total).toMatchObject({costIsPartial: true});
});

test('a thread goes on in a second file after a revert', () => {
  const id = newId();
  writeRollout(id, [meta(id), ...turn('red'), tokenCount(1, 1)]);
  writeRollout(
    id,
    [meta(id, {history_base: {thread_id: id}}), ...turn('blue'), ...reply('Blue.'), tokenCount(1, 1)],
    `_${newId()}`,
  );
  const [session] = codexSessions();
  expect(linesOf(session!.main).map((row) => row.slice(0, 15))).toEqual([
    'prompt red',
    'system Reverted',
    'prompt blue',
    'reply Blue.',
  ]);
  expect(spendOf(session!.usage).tokens.input).toBe(2);
});

test('CODEX_HOME is read unasked, with its archive and its titles, and a compressed twin counts once', () => {
  const [live, archived] = [newId(), newId()];
  const file = writeRollout(live, [
    meta(live),
    ...turn('go'),
    event('thread_name_updated', {thread_name: 'Old'}),
    tokenCount(1, 1),
  ]);
  writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
  writeLines(inCodex('archived_sessions', `rollout-2026-05-01T00-00-00-${archived}.jsonl`), [
    meta(archived),
    ...turn('old'),
  ]);
  writeLines(
    inCodex('session_index.jsonl'),
    [live, newId(), live].map((id, index) => ({id, thread_name: `Name ${index}`})),
  );
  vi.stubEnv('CODEX_HOME', inCodex());
  const {sessions, problems} = loadSessions();
  expect([problems, ...sessions.map(summarise)]).toMatchObject([
    [],
    {title: 'old'},
    {title: 'Name 2', prompts: 1, tokens: {input: 1}},
  ]);
});

test.each(['saved.jsonl', 'task1/transcript.jsonl', `${SESSION}.jsonl`])(
  'a rollout saved as %s is known by its content',
  (name) => {
    const id = newId();
    const copy = inHome('elsewhere', name);
    mkdirSync(path.dirname(copy), {recursive: true});
    copyFileSync(writeRollout(id, [meta(id), ...turn('go'), tokenCount(9, 9)]), copy);
    expect(runJson('sessions', inHome('elsewhere'))).toMatchObject([{client: 'codex', prompts: 1, tokens: {input: 9}}]);
  },
);

test('resume and fork start codex', () => {
  expect([false, true].map((isFork) => formatOf('codex').resume('id', isFork))).toEqual([
    {command: 'codex', args: ['resume', 'id']},
    {command: 'codex', args: ['fork', 'id']},
  ]);
});

test("search finds the failure of a command that only its script's output tells of", () => {
  const printed = JSON.stringify({chunk_id: '1', exit_code: 3, output: 'quokka'});
  const finished = 'Script completed\nWall time 0.1 seconds\nOutput:\n';
  threadOf([
    ...turn('go'),
    call('a', 'exec', 'text(await tools.exec_command({cmd: "make"}))'),
    output('a', finished, printed),
  ]);
  expect(runJson('search', 'is:error quokka', inCodex())).toHaveLength(1);
});
