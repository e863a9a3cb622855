import {describe, expect, test} from 'vitest';
import {summarise} from '../../source/analysis/summary.js';
import {lineageOf} from '../../source/session/model.js';
import {assistant, call, failure, hook, record, result, user, type Fields} from '../support/records.js';
import {inLogs, inSession, OTHER_SESSION, SESSION, writeLines, writeSession, writeSubagent} from '../support/world.js';
import {linesOf, linksOf, read, readAll, sessionOf} from './read.js';

const spawn = (id: string, prompt = `task ${id}`): Fields =>
  call(id, 'Agent', {subagent_type: 'coder', description: 'Mend it', prompt});
const progress = (message: Fields): Fields =>
  record('progress', {parentToolUseID: 't1', data: {type: 'agent_progress', agentId: 'a1', message}});
const UNLINKED = [undefined, undefined];

describe('links', () => {
  test.each<[string, Fields[]]>([
    ['a completed result', [spawn('t1'), result('t1', 'ok', {toolUseResult: {status: 'completed', agentId: 'a1'}})]],
    ['an async receipt', [spawn('t1'), result('t1', 'ok', {toolUseResult: {status: 'async_launched', agentId: 'a1'}})]],
    ['a forked skill', [call('t1', 'Skill', {skill: 'x'}), result('t1', 'ok', {toolUseResult: {agentId: 'a1'}})]],
    ['the last id in a report', [spawn('t1'), result('t1', 'It said\nagentId: other\nagentId: a1 (for resuming)')]],
    [
      'the text of a long receipt',
      [call('t1', 'Task'), result('t1', `Launched. agentId: a1\n${'advice '.repeat(400)}`)],
    ],
    ['a progress record', [spawn('t1'), progress(user('copy'))]],
    ['a prompt that only one call gave', [spawn('t0'), spawn('t1', 'Do it')]],
    [
      'the retry of an invalid call',
      [spawn('t0', 'Do it'), failure('t0', '<tool_use_error>bad'), spawn('t1', 'Do it')],
    ],
    [
      'the call that started it, not one that resumed it',
      [spawn('t1'), result('t1', 'agentId: a1'), spawn('t2'), result('t2', 'agentId: a1')],
    ],
  ])('by %s', (_name, lines) => {
    writeSubagent('a1', [user('Do it'), assistant('done')]);
    const session = sessionOf(...lines);
    expect(linksOf(session)).toEqual({a1: ['t1', undefined]});
    expect(session.main.rows.filter((row) => row.kind === 'tool' && row.call.agentIds.includes('a1'))).toHaveLength(1);
  });

  test('the meta file outranks a result, and gives the type and the task', () => {
    writeSubagent('a1', [user('x')], {toolUseId: 't2', agentType: 'auditor', description: 'Audit'});
    const {subagents} = sessionOf(spawn('t1'), result('t1', 'agentId: a1'), spawn('t2'));
    expect(subagents).toMatchObject([{toolUseId: 't2', type: 'auditor', task: 'Audit', evidence: 'transcript'}]);
  });

  test('a teammate, by name and team', () => {
    writeSubagent('aqa-12', [assistant('x')], {taskKind: 'in_process_teammate', name: 'qa', teamName: 'web'});
    const session = sessionOf(spawn('t1'), result('t1', 'ok', {toolUseResult: {agent_id: 'qa@web'}}));
    expect(linksOf(session)).toEqual({'aqa-12': ['t1', undefined]});
  });

  test('a teammate with a session of its own stays one', () => {
    expect(sessionOf(user('hi', {agentName: 'qa', teamName: 'web'})).teammate).toBe('qa@web');
  });

  test('the agents of a workflow, by its run id; its journal is no transcript', () => {
    const inRun = (name: string): string => inLogs(SESSION, 'subagents', 'workflows', 'wf_1', name);
    for (const id of ['a1', 'a2']) writeLines(inRun(`agent-${id}.jsonl`), [user('step')]);
    writeLines(inRun('journal.jsonl'), [{type: 'started', sessionId: 'x'}]);
    writeSession([call('t1', 'Workflow'), result('t1', 'ok', {toolUseResult: {runId: 'wf_1'}})]);
    expect(readAll().map(linksOf)).toEqual([{a1: ['t1', undefined], a2: ['t1', undefined]}]);
  });

  test('to any depth', () => {
    writeSubagent('a1', [spawn('t2')], {toolUseId: 't1'});
    writeSubagent('a2', [spawn('t3'), result('t3', 'agentId: a3')], {toolUseId: 't2'});
    writeSubagent('a3', [call('t4')]);
    const session = sessionOf(spawn('t1'));
    expect(lineageOf(session, 'a3').map(({id}) => id)).toEqual(['a1', 'a2', 'a3']);
    expect(summarise(session)).toMatchObject({toolCalls: 4, subagents: 3, tokens: {output: 4}});
  });

  test('prompts that differ only after a long preamble', () => {
    const prompt = (n: number): string => `${'Shared rules. '.repeat(50)}Part ${n}`;
    for (const n of [1, 2]) writeSubagent(`a${n}`, [user(prompt(n))]);
    expect(linksOf(sessionOf(spawn('t2', prompt(2)), spawn('t1', prompt(1))))).toEqual({
      a1: ['t1', undefined],
      a2: ['t2', undefined],
    });
  });
});

describe('no guesswork', () => {
  test.each<[string, Fields[]]>([
    ['position', [spawn('t1')]],
    ['a prompt that two calls gave', [spawn('t1', 'Do it'), spawn('t2', 'Do it')]],
    ['the prompt of a call that names another agent', [spawn('t1', 'Do it'), result('t1', 'agentId: gone')]],
    ['a file that quotes its id', [call('t1', 'Read'), result('t1', 'agentId: a1')]],
  ])('not by %s, but it can still be reached', (_name, lines) => {
    writeSubagent('a1', [user('Do it')]);
    const session = sessionOf(...lines);
    expect(linksOf(session)['a1']).toEqual(UNLINKED);
    expect(session.main.rows.at(-1)).toMatchObject({topic: 'agent', agentId: 'a1'});
  });

  test('cycles are cut, so that every subagent hangs from the main thread', () => {
    writeSubagent('a1', [spawn('t2')], {toolUseId: 't1'});
    writeSubagent('a2', [spawn('t1')], {toolUseId: 't2'});
    writeSubagent('self', [user('x')], {parentAgentId: 'self'});
    writeSubagent('orphan', [user('y')], {parentAgentId: 'gone'});
    const session = sessionOf(user('hi'));
    expect(session.subagents.map(({id}) => lineageOf(session, id).length)).toEqual([2, 1, 1, 1]);
    expect(session.main.rows.filter((row) => row.kind === 'notice' && row.agentId)).toHaveLength(3);
  });
});

describe('layouts', () => {
  test('a legacy flat file belongs to the session that its records name', () => {
    writeLines(inLogs('agent-a1.jsonl'), inSession([user('x')], {sessionId: OTHER_SESSION, isSidechain: true}));
    expect(sessionOf(user('hi')).subagents).toEqual([]);
    expect(summarise(read(OTHER_SESSION))).toMatchObject({subagents: 1, title: 'Subagent only: x'});
  });

  test('embedded messages are the transcript once the file is gone, and count once while it is there', () => {
    const own = [user('Do it'), call('t2'), result('t2'), assistant('done')];
    const lines = [spawn('t1'), ...own.map(progress), progress(own[1]!)];
    const embedded = sessionOf(...lines);
    writeSubagent('a1', own);
    for (const [session, evidence] of [
      [embedded, 'progress'],
      [read(), 'transcript'],
    ] as const) {
      expect(session.subagents).toMatchObject([{evidence, toolUseId: 't1'}]);
      expect(linesOf(session.subagents[0]!)).toEqual(['prompt Do it', 'tool t2', 'reply done']);
      expect(summarise(session)).toMatchObject({toolCalls: 2, tokens: {output: 3}});
    }
  });

  test.each([
    ['acompact-1f', user('Summarise'), 'compact'],
    ['a1', user('Warmup'), 'warm-up'],
    ['88aa1e52', assistant('Ready to help.'), 'warm-up'],
  ])('%s is internal', (id, line, type) => {
    writeSubagent(id, [line]);
    expect(sessionOf(user('hi')).subagents).toMatchObject([{isInternal: true, type}]);
  });

  test('a forked subagent takes neither calls, tokens nor hook runs from the parent that it copies', () => {
    const history = [user('hi'), call('t0'), result('t0'), hook('Stop', 'f1', 'gate.sh')];
    writeSubagent('a1', [...history, assistant('own')], {toolUseId: 't1', isFork: true});
    const session = sessionOf(...history, spawn('t1'));
    expect(linesOf(session.main)).toEqual(['prompt hi', 'tool t0', 'hook Stop', 'tool t1']);
    expect(session.usage.filter(({agent}) => agent)).toHaveLength(1);
    expect(session.hookRuns.map(({agent}) => agent)).toEqual([undefined]);
  });
});
