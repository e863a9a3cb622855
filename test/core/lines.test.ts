import {appendFileSync, truncateSync, writeFileSync} from 'node:fs';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {MAX_LINE_BYTES} from '../../source/base/files/limits.js';
import {FILE_START, readLines} from '../../source/base/files/lines.js';
import {inHome} from '../support/world.js';

const KEY = 'key';
// Around the sizes of the blocks that a file is read in.
const length = fc
  .tuple(fc.constantFrom(0, 0, 0, 9000, 16_384, 262_144, 600_000), fc.integer({min: -5, max: 5}))
  .map(([base, change]) => Math.max(0, base + change));
const line = fc
  .tuple(length, fc.constantFrom('', KEY), fc.boolean())
  .map(([count, key, isFirst]) => (isFirst ? key + 'x'.repeat(count) : 'x'.repeat(count) + key));

const read = (file: string, holding?: Buffer): unknown[] =>
  Array.from(readLines(file, FILE_START, {keys: holding && [holding]}), ({bytes, offset, end, isTerminated}) => ({
    text: bytes?.toString(),
    offset,
    end,
    isTerminated,
  }));

test('lines of any length come back whole and in place, all of them or those that hold a key', async () => {
  const file = inHome('lines');
  await fc.assert(
    fc.property(fc.array(line, {maxLength: 8}), (texts) => {
      writeFileSync(file, texts.join('\n'));
      let end = 0;
      const expected = texts.flatMap((text, index) => {
        const [offset, isTerminated] = [end, index < texts.length - 1];
        end += text.length + Number(isTerminated);
        return text || isTerminated ? [{text, offset, end, isTerminated}] : [];
      });
      expect(read(file)).toEqual(expected);
      expect(read(file, Buffer.from(KEY))).toEqual(expected.filter(({text}) => text.includes(KEY)));
    }),
    {seed: 3, numRuns: 150},
  );
});

test('a line past the limit costs only itself', () => {
  const file = inHome('lines');
  writeFileSync(file, 'a\n');
  truncateSync(file, MAX_LINE_BYTES + 3);
  appendFileSync(file, '\nb\n');
  expect(Array.from(readLines(file), ({bytes, line: number}) => [number, bytes?.toString()])).toEqual([
    [1, 'a'],
    [2, undefined],
    [3, 'b'],
  ]);
});
