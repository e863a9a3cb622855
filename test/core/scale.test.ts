import {hash} from 'node:crypto';
import {expect, test} from 'vitest';
import {findRelatives, fingerprintOf} from '../../source/analysis/forks/relatives.js';
import {summarise} from '../../source/analysis/summary.js';
import {type Body, type Entry} from '../../source/formats/entry.js';
import {buildSession, type SessionPart} from '../../source/session/build-session.js';
import {lineageOf} from '../../source/session/model.js';

// At these sizes, recursion or a spread would overflow the stack, and quadratic work would outlast the test.
function part(path: string, count: number, bodyAt: (index: number) => Body): SessionPart {
  const entries = Array.from({length: count}, (_, index) =>
    Object.assign(bodyAt(index), {file: path, line: index + 1, offset: index, at: index * 1000}),
  );
  return {file: {path}, entries: entries as Entry[]};
}

const call = (callId: string): Body => ({kind: 'call', callId, uuid: callId, name: 'Agent', input: {}, text: ''});

test('200,000 rows with 50,000 events that lack call ids', () => {
  const session = buildSession('s', [
    part('main', 200_000, (index) => call(`t${index}`)),
    part('events', 50_000, () => ({kind: 'event', event: 'PreToolUse', value: 'Agent', text: ''})),
  ]);
  expect(summarise(session).toolCalls).toBe(200_000);
  expect(session.main.rows.findLastIndex(({children}) => children.length > 0)).toBe(49_999);
});

test('among 300,000 responses, only sessions that share one are relatives', () => {
  const session = (first: number): string => {
    const messageId = (index: number): string => `msg_${hash('md5', String(first + index), 'base64url')}`;
    const counts = part('a.jsonl', 3000, (index) => ({
      kind: 'usage',
      messageId: messageId(index),
      charges: [{model: 'm', input: 0, output: 0, cacheRead: 0, cacheWrite: 0}],
    }));
    return fingerprintOf(buildSession('s', [counts]));
  };
  const strangers = Array.from({length: 100}, (_, index) => session(index * 3000));
  expect([...findRelatives([...strangers, session(-2999)])]).toEqual([
    [0, new Set([100])],
    [100, new Set([0])],
  ]);
});

test('20,000 subagents, each inside the one before', () => {
  const agents = Array.from({length: 20_000}, (_, depth) =>
    part(`a${depth}`, 2, (index) => ({
      ...(index === 0 ? {kind: 'agent', callId: `t${depth}`} : call(`t${depth + 1}`)),
      agent: `a${depth}`,
    })),
  );
  expect(lineageOf(buildSession('s', [part('main', 1, () => call('t0')), ...agents]), 'a19999')).toHaveLength(20_000);
});

test('an inline subagent of 50,000 records, each written before its parent', () => {
  const main = part('main', 50_000, (index) => ({
    kind: 'reply',
    text: 'x',
    uuid: `u${index}`,
    parentUuid: `u${index + 1}`,
    placement: 'inline',
  }));
  expect(buildSession('s', [main]).subagents.map(({rows}) => rows.length)).toEqual([50_000]);
});

test.each([
  ['name no command', (index: number) => ({context: `note ${index}.`})],
  ['each name another command', (index: number) => ({command: `node ${index}.mjs`})],
])('40,000 traces of one firing that %s', (_name, fieldsAt) => {
  const main = part('main', 40_000, (index) => ({
    kind: 'trace',
    form: 'record',
    event: 'PreToolUse',
    firing: 't1',
    outcome: 'ok',
    text: '',
    ...fieldsAt(index),
  }));
  expect(buildSession('s', [main]).hookRuns).toHaveLength(40_000);
});
