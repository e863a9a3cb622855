import {sortRows, type HookSort} from '../../analysis/hooks/hook-order.js';
import {rowLabel, sumFigures, type HookFigures, type HookRow} from '../../analysis/hooks/hook-rows.js';
import {rollUp} from '../../analysis/hooks/roll-ups.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {bold, span, type Line} from '../line.js';
import {matcherAndScript, scriptText, widestMatcher} from './hook-columns.js';

/** A line of the hooks table: one script under one matcher, or a total of several. */
export type Node = HookFigures & {
  readonly key: string;
  readonly name: (cells: number) => Line;
  readonly origins?: HookRow['origins'];
  /** The title and the rows of the page that it opens. */
  readonly title: string;
  readonly rows: readonly HookRow[];
};

export type Mode = {
  readonly name: string;
  /** The heading over the names. */
  readonly title: string;
  /** A figure that stays on a narrow screen, because the order rests on it. */
  readonly shows?: 'timed' | 'context';
  readonly nodesOf: (rows: readonly HookRow[]) => Node[];
};

const rowNode = (row: HookRow, name: Node['name']): Node => ({
  ...row,
  key: `${row.matcher} ${row.script}`,
  name,
  title: `${row.matcher} → ${rowLabel(row)}`,
  rows: [row],
});

const totalNode = (title: string, rows: readonly HookRow[], name: Node['name']): Node => ({
  ...sumFigures(rows),
  key: title,
  name,
  title,
  rows,
});

const indentedScript =
  (row: HookRow, indent: string): Node['name'] =>
  (cells) => [span(indent), span(scriptText(row, cells - indent.length))];

function byEvent(rows: readonly HookRow[]): Node[] {
  const leaves = (scripts: readonly HookRow[], indent: string): Node[] =>
    scripts.map((row) => rowNode(row, indentedScript(row, indent)));
  return [...Map.groupBy(sortRows(rows, 'event'), ({event}) => event)].flatMap(([event, ofEvent]) => [
    totalNode(event, ofEvent, () => [bold(safeLine(event), 'accent')]),
    ...[...Map.groupBy(ofEvent, ({matcher}) => matcher)].flatMap(([matcher, scripts]) =>
      matcher === event
        ? leaves(scripts, '  ')
        : [totalNode(matcher, scripts, () => [span(`  ${safeLine(matcher)}`, 'hook')]), ...leaves(scripts, '    ')],
    ),
  ]);
}

const byScript = (rows: readonly HookRow[], indent = '', sort: HookSort = 'time'): Node[] =>
  sortRows(rollUp(rows, 'script'), sort).map((script) => ({
    ...script,
    key: script.script,
    name: indentedScript(script, indent),
    title: rowLabel(script),
    rows: script.parts,
  }));

const byPlugin = (rows: readonly HookRow[]): Node[] =>
  sortRows(rollUp(rows, 'plugin'), 'time').flatMap(({script: plugin, parts}) => [
    totalNode(plugin, parts, () => [bold(safeLine(plugin), 'accent')]),
    ...byScript(parts, '  '),
  ]);

const ranking = (name: string, sort: HookSort): Mode => ({
  name,
  title: 'matcher → script',
  shows: sort === 'time' || sort === 'p95' ? 'timed' : undefined,
  nodesOf(rows) {
    const matcherCells = widestMatcher(rows);
    return sortRows(rows, sort).map((row) => rowNode(row, (cells) => matcherAndScript(row, cells, matcherCells)));
  },
});

export const MODES: readonly Mode[] = [
  {name: 'by event', title: 'event → matcher → script', nodesOf: byEvent},
  ranking('slowest', 'p95'),
  ranking('most time added', 'time'),
  ranking('most runs', 'runs'),
  ranking('most errors', 'errors'),
  ranking('most blocks', 'blocks'),
  {name: 'most context', title: 'script', shows: 'context', nodesOf: (rows) => byScript(rows, '', 'context')},
  {name: 'by script', title: 'script', nodesOf: (rows) => byScript(rows)},
  {name: 'by plugin', title: 'plugin → script', nodesOf: byPlugin},
];
