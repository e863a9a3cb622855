import {sortRows, type HookSort} from '../../analysis/hooks/hook-order.js';
import {sumFigures, type HookFigures, type HookRow} from '../../analysis/hooks/hook-rows.js';
import {hooksReport, inferenceNote} from '../../analysis/hooks/hooks-report.js';
import {groupBy} from '../../base/collections.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span, spread, type Line} from '../line.js';
import {type Item, type Page} from '../page.js';
import {
  figureColumns,
  figuresLine,
  lastDayOf,
  matcherAndScript,
  roomBeside,
  scriptText,
  trend,
  TREND_DAYS,
  widestMatcher,
} from './hook-columns.js';
import {runsPage, runsPageOf, type RunSource} from './runs-page.js';

/** A line of the table: a script's row, or the total of an event's or a matcher's. */
type Node = HookFigures & {
  readonly key: string;
  readonly name: (cells: number) => Line;
  readonly origins?: HookRow['origins'];
  readonly page: () => Page;
};

const MODES: ReadonlyArray<readonly [HookSort, string]> = [
  ['event', 'by event'],
  ['p95', 'slowest'],
  ['time', 'most time added'],
  ['runs', 'most runs'],
  ['errors', 'most errors'],
  ['blocks', 'most blocks'],
];

const source: RunSource = ({history, selection}) => history.facet('hookRuns', selection);

const scriptNode = (row: HookRow, name: Node['name']): Node => ({
  ...row,
  key: `${row.matcher} ${row.script}`,
  name,
  page: () => runsPageOf(row, source),
});

const totalNode = (title: string, rows: readonly HookRow[], name: Line): Node => ({
  ...sumFigures(rows),
  key: title,
  name: () => name,
  page: () => runsPage(title, rows, source),
});

function tree(rows: readonly HookRow[]): Node[] {
  const leaves = (scripts: readonly HookRow[], indent: string): Node[] =>
    scripts.map((row) => scriptNode(row, (cells) => [span(indent), span(scriptText(row, cells - indent.length))]));
  return [...groupBy(rows, ({event}) => event)].flatMap(([event, ofEvent]) => [
    totalNode(event, ofEvent, [bold(safeLine(event), 'accent')]),
    ...[...groupBy(ofEvent, ({matcher}) => matcher)].flatMap(([matcher, scripts]) =>
      matcher === event
        ? leaves(scripts, '  ')
        : [totalNode(matcher, scripts, [span(`  ${safeLine(matcher)}`, 'hook')]), ...leaves(scripts, '    ')],
    ),
  ]);
}

const originText = (origins: Node['origins']): string =>
  safeLine(
    [...new Set([...(origins?.values() ?? [])].map(({scope, pattern}) => `${scope} ${pattern}`.trim()))].join(', '),
  );

function columnsFor(nodes: readonly Node[], lastDay: string | undefined, width: number): Array<Column<Node>> {
  const always = ['seen', 'inferred', 'blocks', 'errors', 'timeouts', 'p50', 'p95', 'added'] as const;
  const fixed = figureColumns(width >= 110 ? [...always, 'context'] : always, nodes, width);
  if (lastDay)
    fixed.push({title: `to ${lastDay}`, width: TREND_DAYS, needs: 126, cell: (node) => trend(node, lastDay)});
  if (nodes.some(({origins}) => origins?.size)) {
    fixed.push({title: 'configured', width: 22, needs: 150, cell: ({origins}) => span(originText(origins), 'muted')});
  }
  const cells = roomBeside(fixed, width);
  return [{title: 'event → matcher → script', cell: ({name}) => name(cells)}, ...fixed];
}

function idleItems(idle: readonly HookRow[], width: number): Item[] {
  const matcherCells = widestMatcher(idle);
  const items = idle.map((row): Item => {
    const state = `  ${[...row.origins.values()][0]!.scope} · ${row.idle}`;
    return {
      key: `idle ${row.matcher} ${row.script}`,
      line: () =>
        spread([span('  '), ...matcherAndScript(row, width - 24, matcherCells)], [span(state, 'muted')], width),
      open: () => ({page: runsPageOf(row, source)}),
    };
  });
  return items.length > 0 ? [{line: []}, {line: [bold('Configured, with no run', 'accent')]}, ...items] : [];
}

export const hooksPage: Page = {
  title: 'Hooks',
  async load({history, selection}) {
    const {rows, idle} = await hooksReport(history, selection);
    const total = sumFigures(rows);
    const note = inferenceNote(total);
    const summary = [
      figuresLine(total, ['seen', 'inferred', 'added', 'context']),
      ...(note ? [[span(note, 'inferred')]] : []),
    ];
    const matcherCells = widestMatcher(rows);
    return {
      modes: MODES.map(([, name]) => name),
      empty: 'No hook left a record in these sessions, and none is configured.',
      layout(width, mode) {
        const [sort] = MODES[mode]!;
        const sorted = sortRows(rows, sort);
        const nodes =
          sort === 'event'
            ? tree(sorted)
            : sorted.map((row) => scriptNode(row, (cells) => matcherAndScript(row, cells, matcherCells)));
        const {heading, line} = columnLayout(columnsFor(nodes, lastDayOf(total), width), width);
        // The key has the sort in it, so that a new order starts at its top.
        const items = nodes.map((node): Item => ({
          key: `${sort} ${node.key}`,
          line: () => line(node),
          open: () => ({page: node.page()}),
        }));
        return {
          header: rows.length > 0 ? [...summary, heading] : [],
          items: [...items, ...idleItems(sortRows(idle, 'event'), width)],
        };
      },
    };
  },
};
