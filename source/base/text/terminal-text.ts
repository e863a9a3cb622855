import {createRequire} from 'node:module';
import {isAllNarrow} from './narrow-text.js';

// oxlint-disable-next-line no-control-regex
const SEQUENCE = /\u001B(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001B\n]{0,2000}(?:\u0007|\u001B\\))/g;
// Controls but tab and newline, line separators, bidirectional overrides, and halves of surrogate pairs.
// oxlint-disable-next-line no-control-regex
const UNSAFE = /[\0-\b\v-\u001F\u007F-\u009F\u2028-\u202E\u2066-\u2069\uFEFF\uD800-\uDFFF]/gu;

/** Log text that cannot drive a terminal. Newlines and tabs are kept. */
export const safeText = (text: string): string =>
  text.replace(SEQUENCE, '').replace(UNSAFE, (found) => (/[\u2028\u2029]/.test(found) ? '\n' : ''));

/** The start of some log text as one safe line, with enough kept to fill `width` cells. */
export const safeLine = (text: string, width = 500): string =>
  safeText(text.trimStart().slice(0, width * 8))
    .replace(/\s+/g, ' ')
    .trim();

type StringWidth = typeof import('string-width').default;
let loaded: StringWidth | undefined;

// Loaded on first use: its Unicode patterns take a quarter of a quick command's time, and most text never needs them.
const stringWidth: StringWidth = (text) =>
  (loaded ??= createRequire(import.meta.url)('string-width').default as StringWidth)(text);

export const widthOf = (text: string): number => (isAllNarrow(text) ? text.length : stringWidth(text));

let segmenter: Intl.Segmenter | undefined;

/** The longest start of a safe line that fits `width` cells, cut between graphemes. */
export function takeWidth(text: string, width: number): string {
  const start = text.slice(0, Math.max(0, width) + 1);
  if (isAllNarrow(start)) return start.slice(0, Math.max(0, width));
  let used = 0;
  for (const {segment, index} of (segmenter ??= new Intl.Segmenter()).segment(text.slice(0, width * 16))) {
    used += widthOf(segment);
    if (used > width) return text.slice(0, index);
  }
  return text.slice(0, width * 16);
}

/** A safe line cut to `width` cells, with an ellipsis where it was longer. */
export function truncate(text: string, width: number): string {
  if (width <= 0) return '';
  return takeWidth(text, width).length === text.length ? text : `${takeWidth(text, width - 1)}…`;
}

export function pad(text: string, width: number, align: 'left' | 'right' = 'left'): string {
  const padding = ' '.repeat(Math.max(0, width - widthOf(text)));
  return align === 'left' ? text + padding : padding + text;
}
