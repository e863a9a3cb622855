import {pad, safeLine, truncate, widthOf} from '../base/text/terminal-text.js';

export type Column<Item> = {
  readonly title: string;
  readonly cell: (item: Item) => string | number;
  readonly align?: 'right';
  /** Gives up width when the table would not fit. */
  readonly shrinks?: boolean;
};

const GAP = '  ';
const NARROWEST = 12;

/** Aligned lines under a heading, cut to `width` cells. */
export function table<Item>(items: readonly Item[], columns: ReadonlyArray<Column<Item>>, width: number): string[] {
  const rows = [
    columns.map(({title}) => title),
    ...items.map((item) => columns.map(({cell}) => safeLine(String(cell(item))))),
  ];
  const measured = rows.map((row) => row.map(widthOf));
  const widths = columns.map((_, index) => measured.reduce((widest, row) => Math.max(widest, row[index]!), 0));
  for (let excess = widths.reduce((a, b) => a + b + GAP.length) - width; excess > 0; excess--) {
    const shrinkable = widths.map((cells, index) => (columns[index]!.shrinks ? cells : 0));
    const widest = Math.max(...shrinkable);
    if (widest <= NARROWEST) break;
    widths[shrinkable.indexOf(widest)]!--;
  }
  function fitted(text: string, cells: number, index: number): string {
    const [room, {align}] = [widths[index]!, columns[index]!];
    if (cells > room) return pad(truncate(text, room), room, align);
    return align ? ' '.repeat(room - cells) + text : text + ' '.repeat(room - cells);
  }
  return rows.map((row, at) => row.map((text, index) => fitted(text, measured[at]![index]!, index)).join(GAP));
}

export const figure = <Item>(title: string, cell: Column<Item>['cell']): Column<Item> => ({
  title,
  cell,
  align: 'right',
});
