import {expect, test} from 'vitest';
import {activeClock, waterfallOf} from '../../source/analysis/reading/waterfall.js';
import {costDrivers} from '../../source/analysis/usage/cost-drivers.js';
import {turnCosts} from '../../source/analysis/usage/turn-costs.js';
import {USAGE_AXES} from '../../source/analysis/usage/usage-report.js';
import {sumOf} from '../../source/base/collections.js';
import {type Session} from '../../source/session/model.js';
import {spendOf} from '../../source/session/usage.js';
import {filesPage} from '../../source/ui/reading/files-page.js';
import {subagentTreePage} from '../../source/ui/reading/subagent-tree-page.js';
import {turnsPage} from '../../source/ui/usage/turns-page.js';
import {usagePage} from '../../source/ui/usage/usage-page.js';
import {assistant, call, failure, hook, record, result, user, type Fields} from '../support/records.js';
import {inProject, writeSubagent} from '../support/world.js';
import {atSecond, sessionOf, view} from './support.js';

const at = (second: number, fields: Fields): Fields => ({...fields, ...atSecond(second)});

const reply = (text: string, read: number, written: number): Fields =>
  assistant(text, {
    usage: {input_tokens: 0, output_tokens: 10, cache_read_input_tokens: read, cache_creation_input_tokens: written},
  });

const edit = (id: string): Fields =>
  call(id, 'Edit', {file_path: inProject('a.ts'), old_string: 'a', new_string: `${id}\nb`});

function delegatingSession(): Session {
  const coder = [
    at(11, user('go')),
    at(12, edit('s1')),
    at(13, result('s1')),
    at(14, call('s2', 'Agent', {})),
    at(19, reply('Fixed', 0, 400_000)),
  ];
  writeSubagent('a1', coder, {agentType: 'coder', description: 'Fix it', toolUseId: 't2'});
  writeSubagent('a2', [at(15, user('check')), at(17, assistant('Looks right'))], {
    agentType: 'reviewer',
    toolUseId: 's2',
  });
  return sessionOf([
    at(0, user('First')),
    at(4, edit('t1')),
    at(5, hook('PreToolUse:Edit', 't1', 'node guard.mjs', {durationMs: 1000})),
    at(6, result('t1')),
    at(10, call('t2', 'Agent', {description: 'Fix it'})),
    at(20, result('t2')),
    at(22, reply('Done', 0, 100_000)),
    at(4000, user('Second')),
    at(4001, reply('Again', 0, 101_000)),
    at(4002, edit('t3')),
    at(4003, failure('t3', 'No such text')),
    at(4004, record('system', {subtype: 'compact_boundary'})),
    at(4005, reply('Short', 0, 20_000)),
  ]);
}

test('turns and their causes add up to the session, with subagents in the turn that started them', () => {
  const session = delegatingSession();
  const turns = turnCosts(session);
  const drivers = turns.map(costDrivers);
  expect(sumOf(drivers.flat(), ({costUsd}) => costUsd)).toBeCloseTo(spendOf(session.usage).costUsd!, 9);
  expect(drivers.map(([dearest]) => dearest!.cause)).toEqual(['2 subagents, 4 requests', '101k cached again']);
});

test('a waterfall times the model, tools, hooks and nested subagents', () => {
  const session = delegatingSession();
  const steps = waterfallOf(turnCosts(session)[0]!.rows, session);
  const second = (time: number): number => (time - steps[0]!.start) / 1000;
  expect(steps.map(({kind, start, end}) => `${kind} ${second(start)}-${second(end)}`)).toEqual([
    'model 0-4',
    'tool 4-6',
    'hook 4-5',
    'model 6-10',
    'tool 10-20',
    'agent 11-19',
    'agent 15-17',
    'model 20-22',
  ]);
});

test('parallel work counts once and a long pause not at all', () => {
  const clock = activeClock([
    {start: 0, end: 10},
    {start: 5, end: 20},
    {start: 100_020, end: 100_030},
  ]);
  expect([clock.totalMs, clock.pausedMs, clock.elapsedAt(100_025)]).toEqual([30, 100_000, 25]);
});

test('the turns page marks a compaction, and leads through a waterfall to the timeline', async () => {
  const turns = await view(turnsPage(delegatingSession()), 1);
  expect(turns.header.join('\n')).toMatch(/▲ 1 compaction[^]*101k ┤[^]*└─+▲─+\n/);
  expect(turns.texts[0]).toMatch(/1 First .*\$3\.38/);
  const waterfall = await turns.openPage('First');
  expect(waterfall.open('Edit a.ts')).toMatchObject({place: {callId: 't1'}});
  expect(waterfall.open('reviewer')).toMatchObject({place: {agentId: 'a2'}});
});

test('the subagent tree nests, with figures and last messages', async () => {
  const tree = await view(subagentTreePage(delegatingSession()));
  expect(tree.texts.map((text) => text.replace(/(?<=\S) +/g, ' '))).toEqual([
    'coder Fix it 8.0s 2 400k $3.00',
    '│ Fixed',
    '└ reviewer check 2.0s 0 2 $0.00',
    '    Looks right',
  ]);
  expect(tree.open('reviewer')).toMatchObject({place: {agentId: 'a2'}});
});

test("changed files include a subagent's edits and leave out a failed one", async () => {
  const files = await view(filesPage(delegatingSession()));
  expect(files.texts).toEqual([expect.stringMatching(/^a\.ts +2 +\+4 +-2 .*main, coder$/)]);
  const edits = await files.openPage('a.ts');
  expect(edits.texts.filter((text) => text.startsWith('+ '))).toEqual(['+ t1', '+ b', '+ s1', '+ b']);
  expect(edits.open('by coder')).toMatchObject({place: {agentId: 'a1', callId: 's1'}});
});

test('usage has a bar for each group, dearest first', async () => {
  delegatingSession();
  const {texts} = await view(usagePage, USAGE_AXES.indexOf('agent'), 78);
  expect(texts.map((text) => text.split(' ')[0])).toEqual(['coder', 'main', 'reviewer']);
  expect(texts[0]).toMatch(/\$3\.00 █+$/);
  const sessions = await (await view(usagePage, USAGE_AXES.indexOf('agent'))).openPage('coder');
  expect(sessions.open('$3.00')).toHaveProperty('place.sessionId');
});
