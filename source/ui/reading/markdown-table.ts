import {sumOf} from '../../base/collections.js';
import {widthOf} from '../../base/text/terminal-text.js';
import {lineText, span, type Line} from '../line.js';
import {wrap} from './wrap.js';

export type Table = {
  readonly header: readonly Line[];
  readonly rows: ReadonlyArray<readonly Line[]>;
  readonly align: ReadonlyArray<string | null>;
};

const DIVIDER = span(' │ ', 'muted');
const NARROWEST_WRAPPED_COLUMN = 10;

const cellsOf = (line: Line): number => widthOf(lineText(line));

/** Narrow columns keep their width and the others share the rest; nothing if that leaves them unreadable. */
function columnWidths(wanted: readonly number[], width: number): number[] | undefined {
  let room = width - DIVIDER.text.length * (wanted.length - 1);
  if (sumOf(wanted, (cells) => Math.min(cells, NARROWEST_WRAPPED_COLUMN)) > room) return undefined;
  const widths: number[] = [];
  const narrowestFirst = [...wanted.entries()].sort((a, b) => a[1] - b[1]);
  for (const [place, [column, cells]] of narrowestFirst.entries()) {
    widths[column] = Math.min(cells, Math.floor(room / (wanted.length - place)));
    room -= widths[column];
  }
  return widths;
}

function rowLines(cells: readonly Line[], widths: readonly number[], align: Table['align']): Line[] {
  const wrapped = cells.map((cell, column) => wrap(cell, widths[column]!));
  const height = wrapped.reduce((most, {length}) => Math.max(most, length), 0);
  return Array.from({length: height}, (_, index) =>
    wrapped.flatMap((lines, column) => {
      const line = lines[index] ?? [];
      const padding = span(' '.repeat(Math.max(0, widths[column]! - cellsOf(line))));
      return [
        ...(column > 0 ? [DIVIDER] : []),
        ...(align[column] === 'right' ? [padding, ...line] : [...line, padding]),
      ];
    }),
  );
}

/** Columns with wrapped cells, or one record after another where the columns cannot fit. */
export function tableLines({header, rows, align}: Table, width: number): Line[] {
  const wanted = header.map((title, column) =>
    rows.reduce((most, row) => Math.max(most, cellsOf(row[column]!)), Math.max(1, cellsOf(title))),
  );
  const widths = columnWidths(wanted, width);
  if (!widths) {
    const records = rows.length > 0 ? rows : [header.map((): Line => [])];
    return records.flatMap((row, index) => [
      ...(index > 0 ? [[]] : []),
      ...row.flatMap((cell, column) => wrap([...header[column]!, span(': ', 'muted'), ...cell], width)),
    ]);
  }
  const rule = span(widths.map((cells) => '─'.repeat(cells)).join('─┼─'), 'muted');
  return [...rowLines(header, widths, align), [rule], ...rows.flatMap((row) => rowLines(row, widths, align))];
}
