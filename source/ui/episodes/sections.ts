import {safeLine} from '../../base/text/terminal-text.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span, type Line} from '../line.js';
import {type Destination, type Item} from '../page.js';
import {plain} from '../reading/wrap.js';

/** A table inside a longer page: a gap, its own heading with the first title in bold, and its rows. */
export function tableItems<Row>(
  rows: readonly Row[],
  columns: ReadonlyArray<Column<Row>>,
  width: number,
  itemOf: (row: Row) => Omit<Item, 'line'>,
): Item[] {
  if (rows.length === 0) return [];
  const {heading, line} = columnLayout(columns, width);
  const title: Line = [bold(heading[0]!.text), ...heading.slice(1)];
  return [{line: []}, {line: title}, ...rows.map((row) => ({...itemOf(row), line: () => line(row)}))];
}

export const figure = <Row>(title: string, width: number, cell: Column<Row>['cell'], needs?: number): Column<Row> => ({
  title,
  width,
  cell,
  needs,
  align: 'right',
});

export const titleItems = (title: string): Item[] => [{line: []}, {line: [bold(title)]}];

export const noteItems = (text: string, width: number): Item[] => plain('muted')(text, width).map((line) => ({line}));

export const listPage = (title: string, itemsFor: (width: number) => Item[]): Destination => ({
  page: {title: safeLine(title), load: async () => ({layout: (width) => ({items: itemsFor(width)})})},
});

/** One row that stands for many, and opens them as a page. */
export const foldItem = (text: string, itemsFor: (width: number) => Item[]): Item => ({
  key: text,
  line: [span(`+ ${text}`, 'muted')],
  open: () => listPage(text, itemsFor),
});

// Warnings stay on screen above the rows, and must leave room for them. The commands print all.
const MOST_WARNINGS = 2;

export const warningLines = (warnings: readonly string[], width: number): Line[] =>
  warnings.slice(0, MOST_WARNINGS).flatMap((warning) => plain('warning')(warning, width));
