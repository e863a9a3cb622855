import {expect, test} from 'vitest';
import {packageFile} from '../../source/base/package-files.js';
import {threadsOf, type Session} from '../../source/session/model.js';
import {linesOf, readAll} from './read.js';

const scenario = (name: string): Session => readAll(packageFile('fixtures', 'scenarios', `${name}.jsonl`))[0]!;

test('interleaved subagents inside the main file are told apart, and linked by their prompts', () => {
  const {main, subagents} = scenario('inline-subagents');
  expect(linesOf(main)).toEqual(['prompt Check both', 'tool t1', 'tool t2']);
  expect(subagents.map((agent) => [agent.toolUseId, ...linesOf(agent)])).toEqual([
    ['t2', 'prompt Check the till', 'reply The till is short'],
    ['t1', 'prompt Check the cart', 'reply The cart is fine'],
  ]);
});

test('records that are each other’s parents are all kept', () => {
  expect(threadsOf(scenario('cyclic-parents')).map(linesOf)).toEqual([
    ['prompt Round', 'reply and round', 'agent Again'],
    ['prompt Again', 'reply and again'],
  ]);
});

test('a raw line separator, a lone surrogate, a Windows path and no last newline', () => {
  const {main, project} = scenario('odd-characters');
  expect([project, ...linesOf(main)]).toEqual([
    String.raw`C:\Users\me\shop`,
    'prompt one\u2028two \uD83D',
    'reply Привет, 世界',
  ]);
});
