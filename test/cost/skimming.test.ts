import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {usageSlices} from '../../source/analysis/usage/usage-slices.js';
import {NO_CONFIGURATION} from '../../source/formats/configuration.js';
import {discover} from '../../source/formats/discover.js';
import {type Session} from '../../source/session/model.js';
import {readUsage} from '../../source/session/read-usage.js';
import {sessionOf} from '../core/read.js';
import {record, result, user, type Fields} from '../support/records.js';
import {inLogs, SESSION} from '../support/world.js';
import {costState, reply} from './support.js';

const response = fc
  .record({
    id: fc.constantFrom('m1', 'm2', 'relay'),
    input: fc.constantFrom(0, 10, 20),
    output: fc.constantFrom(1, 90),
    stop: fc.constantFrom(null, 'tool_use'),
    blocks: fc.array(fc.constantFrom('text', 'tool_use'), {minLength: 1, maxLength: 3}),
  })
  .map(
    ({id, input, output, stop, blocks}) =>
      (): Fields[] =>
        blocks.map((type) =>
          reply(0, {
            id,
            stop_reason: stop,
            content: [{type, text: 'x', id: 't1'}],
            usage: {input_tokens: input, output_tokens: output},
          }),
        ),
  );

const step = fc.oneof(
  {arbitrary: response, weight: 4},
  fc.nat(400).map((output) => (): Fields[] => [costState(output, output / 100)]),
  fc.constantFrom(
    () => [user('about "output_tokens": 5')],
    () => [result('t1', 'agentId: a1', {toolUseResult: {agentId: 'a1', status: 'async_launched'}})],
    () => [result('t2', 'ok', {toolUseResult: {agentId: 'a2', status: 'completed', totalTokens: 9}})],
    () => [result('t3', 'Async agent launched successfully.\nagentId: a3')],
    () => [result('t4', 'ok', {toolUseResult: {totalTokens: 9, totalToolUseCount: 1}})],
    () => [record('system', {subtype: 'compact_boundary', compactMetadata: {preTokens: 9}})],
    () => [{type: 'relocated', sessionId: SESSION, relocatedCwd: '/moved'}],
  ),
);

const answers = (session: Session): unknown => ({
  project: session.project,
  usage: session.usage.map(({messageId, at}) => [messageId, at]),
  slices: usageSlices(session, {configuration: NO_CONFIGURATION, counts: () => true}),
});

test('a skimmed log gives the same usage as a whole one', async () => {
  const property = fc.property(fc.array(step, {maxLength: 12}), (steps) => {
    const lines = [user('go'), user('long '.repeat(4000)), ...steps.flatMap((make) => make())];
    let parentUuid: unknown;
    for (const line of lines.filter(({uuid}) => uuid)) [line['parentUuid'], parentUuid] = [parentUuid, line['uuid']];
    const whole = sessionOf(...lines);
    expect(answers(readUsage(SESSION, discover([inLogs()]).files))).toEqual(answers(whole));
  });
  await fc.assert(property, {seed: 11, numRuns: 300});
});
