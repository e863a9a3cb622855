import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {PART_SIZE, partsOfBytes, partsOfText, type Parts} from '../../source/analysis/reading/parts.js';
import {widthOf} from '../../source/base/text/terminal-text.js';
import {lineText} from '../../source/ui/line.js';
import {markdown} from '../../source/ui/reading/markdown.js';
import {withinTimeLimit} from '../../source/ui/reading/time-limit.js';
import {plain} from '../../source/ui/reading/wrap.js';
import {textsOf} from './support.js';

const textOfUnits = (...units: string[]): fc.Arbitrary<string> =>
  fc.string({unit: fc.constantFrom(...units), maxLength: 120, size: 'max'});
const WORDS = ['a', 'word', ' ', '\n', '\t', 'я', '漢', '👨‍👩‍👧', 'e\u0301'];

test('wrapping keeps every grapheme whole and every line within the width', async () => {
  const property = fc.property(textOfUnits(...WORDS), fc.integer({min: 2, max: 40}), (text, width) => {
    const lines = plain()(text, width).map(lineText);
    expect(lines.filter((line) => widthOf(line) > width || /^[\u0301\u200D]|\u200D$/.test(line))).toEqual([]);
    expect(lines.join('').replaceAll(' ', '')).toBe(text.replace(/\s/g, ''));
  });
  await fc.assert(property, {seed: 1});
});

test('any Markdown fits its width and holds no control', async () => {
  const marks = [
    '> ',
    '- ',
    '1. ',
    '```',
    '`',
    '**',
    '| ',
    '|-|-|\n',
    '# ',
    '[',
    '](',
    ')',
    '\u001B[2J',
    '&#27;',
    '\r',
  ];
  const property = fc.property(textOfUnits(...WORDS, ...marks), fc.integer({min: 14, max: 60}), (text, width) => {
    expect(textsOf(markdown(text, width)).filter((line) => widthOf(line) > width || /\p{Cc}/u.test(line))).toEqual([]);
  });
  await fc.assert(property, {seed: 1, numRuns: 300});
});

test('tabs reach the next stop, and words stay whole', () => {
  expect(textsOf(plain()('a\tb\r\nabcd\tc\nalpha beta gamma', 12))).toEqual([
    'a   b',
    'abcd    c',
    'alpha beta',
    'gamma',
  ]);
});

test('a character reference cannot put a control on the screen', () => {
  expect(textsOf(markdown('a&#27;[2Jb **&#7;c**', 40))).toEqual(['ab c']);
});

test('Markdown has headings, lists, quotes and links', () => {
  const text =
    '# Title\n\n1. one two three four five six\n   - [x] inner\n2. **two**\n\n> a &lt; b\n\n[site](http://a.b)';
  expect(textsOf(markdown(text, 24))).toEqual([
    'Title',
    '',
    '1. one two three four',
    '   five six',
    '   [x] inner',
    '2. two',
    '',
    '│ a < b',
    '',
    'site (http://a.b)',
  ]);
});

test('code is highlighted in a known language only', () => {
  expect(markdown('```ts\nconst a = 1\n```', 40)[0]).toContainEqual({text: 'const', tone: 'keyword'});
  expect(markdown('```constructor\nconst a\n```', 40)[0]).toContainEqual({text: 'const a', tone: 'code'});
});

test('a table is aligned, becomes records when narrow, and loses no cell', () => {
  const table = '| Name | Количество |\n|---|--:|\n| 漢字 | 7 |';
  expect(textsOf(markdown(table, 40))).toEqual(['Name │ Количество', '─────┼───────────', '漢字 │          7']);
  expect(textsOf(markdown(table, 14))).toEqual(['Name: 漢字', 'Количество: 7']);
  expect(textsOf(markdown(`${table} extra |`, 40)).join()).toContain('extra');
});

test.each(['> ', '[a](', '*a **b '])('Markdown of nothing but %j keeps its end', (unit) => {
  expect(textsOf(markdown(`${unit.repeat(PART_SIZE / unit.length)} END`, 80)).at(-1)).toMatch(/D$/);
});

test('work that would never end is given up', () => {
  expect(withinTimeLimit(() => /^(a+)+$/.test(`${'a'.repeat(99)}b`))).toBeUndefined();
});

test.each(['x😀', 'строка\n'])('the parts of a long text of %j are the text, with no character cut', (unit) => {
  const text = unit.repeat(PART_SIZE);
  const bytes = Buffer.from(text);
  const all = ({count, at}: Parts): string[] => Array.from({length: count}, (_, index) => at(index));
  for (const parts of [partsOfText(text), partsOfBytes(bytes.length, (start, end) => bytes.subarray(start, end))]) {
    expect(parts.count).toBeGreaterThan(2);
    expect(all(parts).join('') === text).toBe(true);
    expect(all(parts).some((part) => /\p{Cs}/u.test(part))).toBe(false);
  }
});
