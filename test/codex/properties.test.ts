import {appendFileSync} from 'node:fs';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {searchableOf} from '../../source/store/search/searchable.js';
import {discover} from '../../source/formats/discover.js';
import {EntryReader, type ReaderState} from '../../source/formats/entry-reader.js';
import {type Entry} from '../../source/formats/entry.js';
import {type LogFile} from '../../source/formats/log-file.js';
import {buildSession} from '../../source/session/build-session.js';
import {readUsage} from '../../source/session/read-usage.js';
import {spendOf} from '../../source/session/usage.js';
import {mutationsOf} from '../core/mutations.js';
import {type Fields} from '../support/records.js';
import {toJsonl} from '../support/world.js';
import {
  call,
  completed,
  counts,
  event,
  exited,
  item,
  line,
  message,
  meta,
  newId,
  output,
  reply,
  tokenCount,
  turn,
  writeRollout,
} from './rollout.js';

const RUNS = {seed: 20_270_104, numRuns: 100};

const earlierTurn = turn('earlier');
const id = newId();
const fixed = [
  earlierTurn,
  turn('go'),
  turn('again', 'gpt-5.4'),
  reply('Done.'),
  [event('thread_settings_applied', {thread_settings: {model: 'gpt-6-sol', service_tier: 'priority'}})],
  [item('web_search_call', {action: {type: 'search', query: 'docs'}})],
  [line('compacted', {message: 'So far'})],
  [message('user', '<subagent_notification>{"status":{"completed":"Found."}}</subagent_notification>')],
];

const waterfallOf = (n: number): Fields[][] => [
  ...fixed,
  [tokenCount(n + 1, (n % 3) + 1)],
  [line('token_usage_record', {response_id: `r${n}`, usage: counts(n + 5, 2), turn_token_usage: counts(99)})],
  [call(`a${n}`, 'exec_command', {cmd: 'make'}), output(`a${n}`, exited(n % 2, 'built'))],
  [
    call(`p${n}`, 'apply_patch', '*** Begin Patch\n*** Add File: a\n+b'),
    event('patch_apply_end', {call_id: `p${n}`, stdout: 'Success.'}),
    output(`p${n}`, 'Success.'),
  ],
  [
    call(`s${n}`, 'exec', 'tools.mcp__db__query({})'),
    completed('McpToolCall', {id: `exec-${n}`, server: 'db', tool: 'query', result: {content: [{text: 'rows'}]}}),
    output(`s${n}`, 'Script completed\nWall time 1 seconds\nOutput:\n', 'rows'),
  ],
  [call(`k${n}`, 'spawn_agent', {message: 'look'}), output(`k${n}`, `{"agent_id":"child-${n}","nickname":"Ada"}`)],
];

const rollout = fc
  .tuple(fc.boolean(), fc.array(fc.nat(waterfallOf(0).length - 1), {maxLength: 25, size: 'max'}))
  .map(([isFork, choices]) => [
    meta(id, {base_instructions: {text: 'Say "hi" \\'}, forked_from_id: isFork ? 'origin' : undefined}),
    ...(isFork ? earlierTurn : []),
    ...choices.flatMap((choice, n) => waterfallOf(n)[choice]!),
  ]);

const write = (lines: Fields[]): LogFile => discover([writeRollout(id, lines)]).files[0]!;
const entriesOf = (file: LogFile): Entry[] => [...new EntryReader(file).read()].flat();

test('reading in arbitrary appends, with the state stored as JSON, equals reading at once', async () => {
  await fc.assert(
    fc.property(rollout, fc.array(fc.nat(), {maxLength: 10}), ([first, ...lines], choices) => {
      const whole = entriesOf(write([first!, ...lines]));
      const rest = toJsonl(lines);
      const file = write([first!]);
      const grown: Entry[] = [];
      let from: ReaderState | undefined;
      let written = 0;
      for (const cut of [...choices.map((n) => n % (rest.length + 1)).sort((a, b) => a - b), rest.length]) {
        appendFileSync(file.path, rest.slice(written, (written = cut)));
        const reader = new EntryReader(file, {from});
        grown.push(...[...reader.read()].flat());
        from = JSON.parse(JSON.stringify(reader.state)) as ReaderState;
      }
      expect(grown).toEqual(whole);
    }),
    RUNS,
  );
});

test('the cost that is skimmed equals that of the whole session', async () => {
  await fc.assert(
    fc.property(rollout, (lines) => {
      const file = write(lines);
      expect(spendOf(readUsage(id, [file]).usage)).toEqual(
        spendOf(buildSession(id, [{file, entries: entriesOf(file)}]).usage),
      );
    }),
    RUNS,
  );
});

test('a line read alone gives the text that search indexed for it', async () => {
  await fc.assert(
    fc.property(rollout, (lines) => {
      const file = write(lines);
      for (const entry of entriesOf(file).filter(searchableOf)) {
        const [alone] = new EntryReader(file, {from: {position: entry}}).read();
        expect(alone!.map(searchableOf)).toContainEqual(searchableOf(entry));
      }
    }),
    {...RUNS, numRuns: 30},
  );
});

test('records in any order, with fields of any type, are all read', async () => {
  const record = mutationsOf([meta(id), ...waterfallOf(1).flat()].map((one) => JSON.stringify(one)));
  await fc.assert(
    fc.property(fc.array(record, {minLength: 1, maxLength: 60, size: 'max'}), (lines) => {
      const file = write(lines);
      expect(buildSession(id, [{file, entries: entriesOf(file)}]).unread).toEqual([]);
    }),
    RUNS,
  );
});
