import {pad, safeLine, truncate} from '../base/text/terminal-text.js';
import {fit, span, type Line, type Span} from './line.js';

export type Column<Item> = {
  readonly title: string;
  /** A string is made safe here; a line must be safe already. */
  readonly cell: (item: Item) => string | Span | Line;
  /** In cells. Columns without one share what is left. */
  readonly width?: number;
  readonly align?: 'right';
  /** Left out on a page narrower than this. */
  readonly needs?: number;
};

/** A heading and a row drawer for a table `width` cells wide. */
export function columnLayout<Item>(
  columns: ReadonlyArray<Column<Item>>,
  width: number,
): {readonly heading: Line; readonly line: (item: Item) => Line} {
  const shown = columns.filter(({needs = 0}) => width >= needs);
  const fixed = shown.reduce((sum, column) => sum + (column.width ?? 0) + 1, -1);
  const share = Math.max(1, Math.floor((width - fixed) / shown.filter((column) => !column.width).length));
  const row = (cellOf: (column: Column<Item>) => string | Span | Line): Line =>
    shown.flatMap((column, index) => {
      const cells = column.width ?? share;
      const cell = cellOf(column);
      const piece = typeof cell === 'string' ? span(safeLine(cell, cells)) : cell;
      const fitted =
        'text' in piece ? [{...piece, text: pad(truncate(piece.text, cells), cells, column.align)}] : fit(piece, cells);
      return index > 0 ? [span(' '), ...fitted] : fitted;
    });
  return {heading: row(({title}) => span(title, 'muted')), line: (item) => row(({cell}) => cell(item))};
}
