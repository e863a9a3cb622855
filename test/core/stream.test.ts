import {expect, test} from 'vitest';
import {summarise} from '../../source/analysis/summary.js';
import {assistant, call, record, result, user, type Fields} from '../support/records.js';
import {inHome, SESSION, writeLines, writeSession, writeSubagent} from '../support/world.js';
import {linesOf, linksOf, readAll} from './read.js';

const streamed = ({toolUseResult, ...fields}: Fields, more: Fields = {}): Fields => ({
  ...fields,
  tool_use_result: toolUseResult,
  session_id: SESSION,
  ...more,
});
const system = (subtype: string, fields: Fields = {}): Fields => streamed(record('system', {subtype, ...fields}));
const capture = (...lines: Fields[]): string =>
  writeLines(inHome('ci.jsonl'), [system('init', {cwd: '/ci/shop'}), ...lines]);

test('a capture is a listed session, whose progress records are no rows', () => {
  const [session] = readAll(
    capture(
      system('status'),
      streamed(record('stream_event', {event: {type: 'message_start'}})),
      streamed(call('t1')),
      streamed(result('t1')),
      streamed(user('Injected', {isSynthetic: true})),
      streamed(assistant('All good')),
      streamed(record('result', {subtype: 'success', result: 'All good'})),
    ),
  );
  expect(linesOf(session!.main)).toEqual(['tool t1', 'reply All good']);
  expect(summarise(session!)).toMatchObject({
    id: SESSION,
    project: '/ci/shop',
    title: 'All good',
    prompts: 0,
    isListed: true,
  });
  expect(session!.hasExited).toBe(true);
});

test('the closing record alone is a session with its answer', () => {
  const [session] = readAll(
    writeLines(inHome('out.json'), [streamed(record('result', {subtype: 'success', result: 'All good'}))]),
  );
  expect(linesOf(session!.main)).toEqual(['answer All good']);
  expect(summarise(session!)).toMatchObject({title: 'All good', isListed: true});
});

test('a run that hit a limit says so', () => {
  const [session] = readAll(capture(streamed(record('result', {subtype: 'error_max_turns'}))));
  expect(linesOf(session!.main)).toEqual(['error The run stopped: max turns']);
});

test('subagents nest, and only the end of a background task is a row', () => {
  const started = (id: string, callId: string): Fields =>
    system('task_started', {task_type: 'local_agent', task_id: id, tool_use_id: callId});
  const ended = (id: string, callId: string): Fields =>
    system('task_notification', {task_id: id, tool_use_id: callId, summary: `${id} ended`});
  const inOuter = {parent_tool_use_id: 't1', agent_id: 'outer'};
  const [session] = readAll(
    capture(
      streamed(call('t1', 'Agent', {prompt: 'Go'})),
      started('outer', 't1'),
      streamed(result('t1', 'Launched', {toolUseResult: {agentId: 'outer', status: 'async_launched'}})),
      streamed(call('t2', 'Agent', {prompt: 'Deeper'}), inOuter),
      started('inner', 't2'),
      ended('inner', 't2'),
      streamed(result('t2'), inOuter),
      ended('outer', 't1'),
    ),
  );
  expect(linksOf(session!)).toEqual({outer: ['t1', undefined], inner: ['t2', 'outer']});
  expect(linesOf(session!.main)).toEqual(['tool t1', 'task outer ended']);
});

test('a subagent that an older capture names by its call is one with its own transcript', () => {
  const [prompt, asked] = [user('Count them'), call('t1', 'Agent', {prompt: 'Count'})];
  const inner = [user('Count'), call('t2'), result('t2')];
  const answered = result('t1', 'Three', {toolUseResult: {agentId: 'a1'}});
  capture(streamed(asked), ...inner.map((line) => streamed(line, {parent_tool_use_id: 't1'})), streamed(answered));
  writeSession([prompt, asked, answered]);
  writeSubagent('a1', [...inner, assistant('Three')]);
  const [session] = readAll(inHome('ci.jsonl'), inHome('.claude'));
  expect(linesOf(session!.main)).toEqual(['prompt Count them', 'tool t1']);
  expect(session!.subagents.map((agent) => [agent.id, linesOf(agent)])).toEqual([
    ['a1', ['prompt Count', 'tool t2', 'reply Three']],
  ]);
});
