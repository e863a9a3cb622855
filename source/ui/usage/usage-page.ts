import {USAGE_AXES, usageReport, type UsageAxis, type UsageGroup} from '../../analysis/usage/usage-report.js';
import {bar, dotted, formatCost, formatCount} from '../../base/text/format.js';
import {type Tokens} from '../../formats/charge.js';
import {tokenTotal} from '../../session/usage.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span} from '../line.js';
import {type Page} from '../page.js';
import {pathEnd} from '../reading/captions.js';

function columnsFor(axis: UsageAxis, groups: readonly UsageGroup[], width: number): Array<Column<UsageGroup>> {
  const dearest = groups.reduce((most, {costUsd}) => Math.max(most, costUsd ?? 0), 0);
  const longest = groups.reduce((most, {key}) => Math.max(most, key.length), axis.length);
  const keyCells = Math.min(longest, Math.floor(width * 0.35));
  const barCells = Math.max(4, width - keyCells - (width >= 100 ? 56 : 28));
  const tokens = (title: string, name: keyof Tokens): Column<UsageGroup> => ({
    title,
    width: 8,
    align: 'right',
    cell: (group) => formatCount(group.tokens[name]),
  });
  const total: Column<UsageGroup> = {
    title: 'tokens',
    width: 7,
    align: 'right',
    cell: (group) => formatCount(tokenTotal(group.tokens)),
  };
  return [
    {title: axis, width: keyCells, cell: ({key}) => (axis === 'project' ? pathEnd(key, keyCells) : key)},
    {title: 'sessions', width: 8, align: 'right', cell: ({sessions}) => String(sessions)},
    ...(width >= 100
      ? [
          tokens('input', 'input'),
          tokens('output', 'output'),
          tokens('cache rd', 'cacheRead'),
          tokens('cache wr', 'cacheWrite'),
        ]
      : [total]),
    {title: 'cost', width: 9, align: 'right', cell: formatCost},
    {title: '', width: barCells, cell: ({costUsd}) => span(bar((costUsd ?? 0) / dearest, barCells), 'accent')},
  ];
}

/** Tokens and estimated cost along each axis. Days come newest first. */
export const usagePage: Page = {
  title: 'Usage',
  async load({history, selection}) {
    const reports = await Promise.all(USAGE_AXES.map((axis) => usageReport(history, axis, selection)));
    return {
      modes: USAGE_AXES.map((axis) => `by ${axis}`),
      empty: 'No usage is recorded here.',
      layout(width, mode) {
        const [axis, {total, groups}] = [USAGE_AXES[mode]!, reports[mode]!];
        const {heading, line} = columnLayout(columnsFor(axis, groups, width), width);
        const note = dotted(
          `${formatCount(tokenTotal(total.tokens))} tokens`,
          'estimated at list prices',
          total.isPartial && 'some models unpriced',
        );
        return {
          header: groups.length > 0 ? [[bold(formatCost(total)), span(` ${note}`, 'muted')], heading] : [],
          items: (axis === 'day' ? groups.toReversed() : groups).map((group) => ({
            key: group.key,
            line: () => line(group),
          })),
        };
      },
    };
  },
};
