import {appendFileSync, writeFileSync} from 'node:fs';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {discover} from '../../source/formats/discover.js';
import {EntryReader, type ReaderState} from '../../source/formats/entry-reader.js';
import {type Entry} from '../../source/formats/entry.js';
import {type LogFile} from '../../source/formats/log-file.js';
import {buildSession} from '../../source/session/build-session.js';
import {lineageOf, threadsOf} from '../../source/session/model.js';
import {inHome, SESSION, toJsonl} from '../support/world.js';
import {fixtureLogs, mutatedRecord} from './mutations.js';

const RUNS = {seed: 20_260_501, numRuns: 150};

const log = fc.constantFrom(...fixtureLogs);

function write(bytes: Uint8Array | string): LogFile {
  const path = inHome(`${SESSION}.jsonl`);
  writeFileSync(path, bytes);
  return discover([path]).files[0]!;
}

const entriesOf = (file: LogFile): Entry[] => [...new EntryReader(file).read()].flat();

/** What each line means. A change of folder or branch is noted on the first line to show it, so it may move. */
const meanings = (entries: readonly Entry[]): Entry[] => entries.filter(({kind}) => kind !== 'context');

function expectSound(file: LogFile): void {
  const parts = [{file, entries: entriesOf(file)}];
  const session = buildSession(SESSION, parts);
  const reached = threadsOf(session).flatMap(({rows}) =>
    rows.flatMap((row) => (row.kind === 'tool' ? row.call.agentIds : row.kind === 'notice' ? (row.agentId ?? []) : [])),
  );
  expect(reached.sort()).toEqual(session.subagents.map(({id}) => id).sort());
  for (const {id} of session.subagents) expect(lineageOf(session, id)[0]!.parentId).toBeUndefined();
}

test('a cut leaves the lines before it as they were', async () => {
  await fc.assert(
    fc.property(log, fc.nat(), (bytes, position) => {
      const cut = position % bytes.length;
      const whole = entriesOf(write(bytes));
      const isBefore = ({offset}: Entry): boolean => offset < bytes.subarray(0, cut).lastIndexOf('\n');
      const file = write(bytes.subarray(0, cut));
      expect(entriesOf(file).filter(isBefore)).toEqual(whole.filter(isBefore));
      expectSound(file);
    }),
    RUNS,
  );
});

test('corrupt bytes leave the other lines as they were', async () => {
  await fc.assert(
    fc.property(log, fc.nat(), fc.uint8Array({minLength: 1, maxLength: 40}), (bytes, position, noise) => {
      const start = position % Math.max(1, bytes.length - noise.length);
      const damaged = Buffer.from(bytes);
      damaged.set(noise, start);
      const from = bytes.subarray(0, start).lastIndexOf('\n');
      const to = bytes.indexOf('\n', start + noise.length);
      const others = (file: LogFile): unknown[] =>
        meanings(entriesOf(file))
          .filter(({offset}) => offset < from || (to >= 0 && offset > to))
          .map((entry) => ({...entry, line: undefined}));
      const expected = others(write(bytes));
      const file = write(damaged);
      expect(others(file)).toEqual(expected);
      expectSound(file);
    }),
    RUNS,
  );
});

test('reading in arbitrary appends equals reading at once', async () => {
  await fc.assert(
    fc.property(log, fc.array(fc.tuple(fc.nat(), fc.boolean()), {maxLength: 12}), (bytes, choices) => {
      const whole = entriesOf(write(bytes));
      // Half of the cuts fall just before a newline, where a line is complete but not yet ended.
      const cuts = choices.map(([n, isAtEnd]) =>
        Math.max(n % bytes.length, isAtEnd ? bytes.indexOf('\n', n % bytes.length) : 0),
      );
      const file = write('');
      const grown: Entry[] = [];
      let from: ReaderState | undefined;
      let written = 0;
      for (const cut of [...cuts.sort((a, b) => a - b), bytes.length]) {
        appendFileSync(file.path, bytes.subarray(written, (written = cut)));
        const reader = new EntryReader(file, {from});
        grown.push(...[...reader.read()].flat());
        from = reader.state;
      }
      expect(grown).toEqual(whole);
    }),
    RUNS,
  );
});

test('any records in any order, with fields of any type, make a sound session', async () => {
  await fc.assert(
    fc.property(fc.array(mutatedRecord, {minLength: 1, maxLength: 80, size: 'max'}), (lines) => {
      const file = write(toJsonl(lines));
      expect(entriesOf(file).filter(({kind}) => kind === 'unread')).toEqual([]);
      expectSound(file);
    }),
    RUNS,
  );
});
