import {expect, test} from 'vitest';
import {callsMadeBy, reportOf} from '../../source/analysis/reading/subagent-tree.js';
import {summarise} from '../../source/analysis/summary.js';
import {lacksSubagents, withInheritedSubagents} from '../../source/session/missing-subagents.js';
import {subagentTreePage} from '../../source/ui/reading/subagent-tree-page.js';
import {view} from '../reading/support.js';
import {assistant, call, failure, result, user, type Fields} from '../support/records.js';
import {OTHER_SESSION, writeSession, writeSubagent} from '../support/world.js';
import {linesOf, linksOf, read, sessionOf} from './read.js';

const asked = (id: string, more = {}): Fields =>
  call(id, 'Agent', {prompt: 'Look', subagent_type: 'reviewer', ...more});
const receipt = {agentId: 'a1', status: 'completed', totalToolUseCount: 12, content: [{type: 'text', text: 'Fine'}]};

test('a subagent whose transcript is gone keeps its call, report and count', () => {
  const session = sessionOf(user('Review'), asked('t1'), result('t1', 'A frame, then: Fine', {toolUseResult: receipt}));
  const agent = session.subagents[0]!;
  expect(agent).toMatchObject({id: 'a1', type: 'reviewer', task: 'Look', toolUseId: 't1', evidence: 'none'});
  expect([reportOf(session, agent), callsMadeBy(session, agent)]).toEqual(['Fine', 12]);
});

test('a refused call, a running one and one that resumes a subagent add none', () => {
  const again = {toolUseResult: receipt};
  const refused = failure('t3', '<tool_use_error>No such type</tool_use_error>');
  const session = sessionOf(
    asked('t1'),
    result('t1', '', again),
    asked('t2'),
    result('t2', '', again),
    asked('t3'),
    refused,
    asked('t4'),
  );
  expect(linksOf(session)).toEqual({a1: ['t1', undefined]});
});

test("a teammate is tied to its call by its first message's summary", () => {
  writeSubagent('a7', [
    user('<teammate-message teammate_id="lead" summary="Check links">Visit each</teammate-message>'),
  ]);
  const spawned = {toolUseResult: {agent_id: 'linker@site', status: 'teammate_spawned'}};
  expect(linksOf(sessionOf(asked('t1', {description: 'Check links'}), result('t1', '', spawned)))).toEqual({
    a7: ['t1', undefined],
  });
});

test('a teammate that ran as a session of its own opens from the tree', async () => {
  writeSession([user('Visit each', {agentName: 'linker', teamName: 'site'})], OTHER_SESSION);
  const session = sessionOf(
    asked('t1'),
    result('t1', '', {toolUseResult: {agent_id: 'linker@site', status: 'teammate_spawned'}}),
  );
  expect((await view(subagentTreePage(session))).open('reviewer')).toEqual({place: {sessionId: OTHER_SESSION}});
});

test('a fork reaches the subagents of its origin, at any depth, and does not count their calls', () => {
  const copied = [user('Review'), asked('t1'), result('t1', 'Fine', {toolUseResult: receipt})];
  writeSession(copied);
  writeSubagent('a1', [user('Look'), asked('t2'), result('t2')], {toolUseId: 't1'});
  writeSubagent('a2', [user('Look'), assistant('Deep')], {toolUseId: 't2'});
  writeSession([...copied, user('Another way')], OTHER_SESSION);
  const bare = read(OTHER_SESSION);
  const fork = withInheritedSubagents(bare, read());
  expect([lacksSubagents(bare), lacksSubagents(fork)]).toEqual([true, false]);
  expect(linksOf(fork)).toEqual({a1: ['t1', undefined], a2: ['t2', 'a1']});
  expect(linesOf(fork.subagents[1]!)).toEqual(['prompt Look', 'reply Deep']);
  expect(summarise(fork)).toMatchObject({toolCalls: 1, subagents: 1});
});
