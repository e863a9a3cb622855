import {pad, safeLine, widthOf} from '../../base/text/terminal-text.js';

export type Cells = ReadonlyArray<string | number>;

export const paragraph = (text: string): string[] => [text, ''];

/** Names come from logs, and must not become markup. */
export const escaped = (text: string): string => safeLine(text).replace(/[\\`*[\]<|]|(?<![^\W_])_/g, String.raw`\$&`);

export function table(heading: Cells, body: readonly Cells[]): string[] {
  const rows = [heading, ...body].map((row) => row.map((cell) => escaped(String(cell))));
  const widths = heading.map((_, column) => rows.reduce((widest, row) => Math.max(widest, widthOf(row[column]!)), 3));
  const isFigure = heading.map((_, column) => body.every((row) => typeof row[column] === 'number'));
  const rule = widths.map((cells, column) => '-'.repeat(cells - 1) + (isFigure[column] ? ':' : '-'));
  const line = (row: readonly string[]): string =>
    `| ${row.map((cell, column) => pad(cell, widths[column]!, isFigure[column] ? 'right' : 'left')).join(' | ')} |`;
  return [...rows.toSpliced(1, 0, rule).map(line), ''];
}
