import {figureNotes, GUESS_HEADING} from '../../analysis/hooks/figure-text.js';
import {sortRows} from '../../analysis/hooks/hook-order.js';
import {sumFigures, type HookRow} from '../../analysis/hooks/hook-rows.js';
import {hooksReport} from '../../analysis/hooks/hooks-report.js';
import {listRuns} from '../../analysis/hooks/run-list.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span, spread} from '../line.js';
import {type Item, type Page} from '../page.js';
import {
  figureColumns,
  figuresLine,
  hasTrends,
  lastDayOf,
  matcherAndScript,
  roomBeside,
  trend,
  TREND_DAYS,
  widestMatcher,
} from './hook-columns.js';
import {MODES, type Mode, type Node} from './hook-modes.js';
import {runsPage, runsPageOf, type RunSource} from './runs-page.js';

const originText = (origins: Node['origins']): string =>
  safeLine(
    [...new Set([...(origins?.values() ?? [])].map(({scope, pattern}) => `${scope} ${pattern}`.trim()))].join(', '),
  );

function columnsFor(
  {title, shows}: Mode,
  nodes: readonly Node[],
  lastDay: string | undefined,
  width: number,
): Array<Column<Node>> {
  const counts = ['seen', 'inferred', 'guessed', 'blocks', 'errors', 'timeouts'] as const;
  const wide = [...counts, 'timed', 'p50', 'p95', 'added', 'context'] as const;
  const narrow = ['seen', 'inferred', 'blocks', 'failed', ...(shows ? [shows] : []), 'p95', 'added'] as const;
  const fixed = figureColumns(width >= 110 ? wide : narrow, nodes, width);
  if (lastDay && hasTrends(nodes, lastDay))
    fixed.push({title: `to ${lastDay}`, width: TREND_DAYS, needs: 126, cell: (node) => trend(node, lastDay)});
  if (nodes.some(({origins}) => origins?.size)) {
    fixed.push({title: 'configured', width: 22, needs: 150, cell: ({origins}) => span(originText(origins), 'muted')});
  }
  const cells = roomBeside(fixed, width);
  return [{title, cell: ({name}) => name(cells)}, ...fixed];
}

function sideItems(title: string, rows: readonly HookRow[], source: RunSource, width: number): Item[] {
  const matcherCells = widestMatcher(rows);
  const items = sortRows(rows, 'event').map((row): Item => {
    const state = `  ${[...row.origins.values()][0]!.scope} · ${row.idle ?? `?${row.inferredFromNewerSettings}`}`;
    return {
      key: `${title} ${row.matcher} ${row.script}`,
      line: () =>
        spread([span('  '), ...matcherAndScript(row, width - 25, matcherCells)], [span(state, 'muted')], width),
      open: () => ({page: runsPageOf(row, source)}),
    };
  });
  return items.length > 0 ? [{line: []}, {line: [bold(title, 'accent')]}, ...items] : [];
}

export const hooksPage: Page = {
  title: 'Hooks',
  async load({history, selection}) {
    const {rows, guessed, idle, wasInPlace} = await hooksReport(history, selection);
    const source: RunSource = async (context, wanted) =>
      listRuns(await context.history.facet('hookRuns', context.selection), wanted, wasInPlace);
    const total = sumFigures(rows);
    const summary = figuresLine(total, ['seen', 'inferred', 'added', 'context']);
    return {
      modes: MODES.map(({name}) => name),
      empty: 'No hook left a record in these sessions, and none is configured.',
      layout(width, mode) {
        const {name, nodesOf} = MODES[mode]!;
        const nodes = nodesOf(rows);
        const {heading, line} = columnLayout(columnsFor(MODES[mode]!, nodes, lastDayOf(total), width), width);
        // The key has the mode in it, so that a new order starts at its top.
        const items = nodes.map((node): Item => ({
          key: `${name} ${node.key}`,
          line: () => line(node),
          open: () => ({page: runsPage(node.title, node.rows, source)}),
        }));
        const notes = figureNotes(total).map((note): Item => ({line: [span(note, 'muted')]}));
        return {
          header: rows.length > 0 ? [summary, heading] : [],
          items: [
            ...items,
            ...(notes.length > 0 ? [{line: []}, ...notes] : []),
            ...sideItems(GUESS_HEADING, guessed, source, width),
            ...sideItems('Configured, with no run', idle, source, width),
          ],
        };
      },
    };
  },
};
