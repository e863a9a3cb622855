import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {movePage, scroll, step, viewOf, type List, type Viewport} from '../../source/ui/state/list.js';

const listOf = (items: ReadonlyArray<{size: number; isSelectable: boolean}>): List => ({
  length: items.length,
  linesAt: (index) => Array.from({length: items[index]!.size}, () => []),
  keyAt: String,
  isSelectable: (index) => items[index]!.isSelectable,
});

const items = fc.array(fc.record({size: fc.integer({min: 1, max: 2}), isSelectable: fc.nat(4).map((n) => n === 0)}), {
  minLength: 1,
  maxLength: 60,
  size: 'max',
});

test('stepping down and back up shows every line and rests on every stop', async () => {
  const walk = fc.property(items, fc.integer({min: 4, max: 12}), (shape, height) => {
    let viewport: Viewport = {list: listOf(shape), height};
    const total = shape.reduce((sum, {size}) => sum + size, 0);
    for (const direction of [1, -1] as const) {
      const lines = new Set<string>();
      const rested = new Set<number>();
      for (let count = 0; count <= total * 2; count++) {
        const {spots, cursor} = viewOf(viewport);
        expect(spots).toHaveLength(Math.min(height, total));
        for (const {index, line} of spots) lines.add(`${index}:${line}`);
        rested.add(cursor.index);
        viewport = {...viewport, position: step(viewport, direction)};
      }
      expect(lines.size).toBe(total);
      expect(shape.flatMap(({isSelectable}, index) => (isSelectable && !rested.has(index) ? [index] : []))).toEqual([]);
    }
  });
  await fc.assert(walk, {seed: 1, numRuns: 200});
});

test('plain text scrolls from the first key, a line or a page at a time', () => {
  const viewport = {list: listOf(Array.from({length: 50}, () => ({size: 1, isSelectable: false}))), height: 10};
  const tops = [step(viewport, 1), scroll(viewport, 3), movePage(viewport, 9), movePage(viewport, 90)].map(
    (position) => viewOf({...viewport, position}).spots[0]!.index,
  );
  expect(tops).toEqual([1, 3, 9, 40]);
});

test('a key asks for no more items in a list of millions than in a short one', () => {
  const asked = new Set<number>();
  const list = {
    length: 5e6,
    linesAt: (index: number) => (asked.add(index), [[]]),
    keyAt: String,
    isSelectable: () => true,
  };
  expect(step({list: {...list, followsEnd: true}, height: 20}, -1).index).toBe(5e6 - 2);
  expect(asked.size).toBeLessThan(50);
});

test('the cursor keeps its item and its row when items are added above it', () => {
  const list = {
    length: 200,
    linesAt: () => [[]],
    keyAt: (index: number) => String(index - 100),
    isSelectable: () => true,
  };
  const view = viewOf({list, height: 10, position: {index: 5, line: 0, key: '5', row: 4}});
  expect(view).toMatchObject({cursor: {index: 105}, row: 4});
});
