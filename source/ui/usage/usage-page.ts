import {costNotes} from '../../analysis/usage/cost-notes.js';
import {isPeriod, USAGE_AXES, usageReport, type UsageAxis, type UsageGroup} from '../../analysis/usage/usage-report.js';
import {bar, formatCost, formatCount} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {tokenTotal, type Tokens} from '../../formats/charge.js';
import {columnLayout, type Column} from '../columns.js';
import {bold, span} from '../line.js';
import {type Destination, type Page} from '../page.js';
import {pathEnd} from '../reading/captions.js';
import {wrap} from '../reading/wrap.js';
import {spendingPage} from './spending-sessions.js';

type Titles = ReadonlyMap<string, string>;

function columnsFor(
  axis: UsageAxis,
  groups: readonly UsageGroup[],
  titles: Titles,
  width: number,
): Array<Column<UsageGroup>> {
  const dearest = groups.reduce((most, {costUsd}) => Math.max(most, costUsd ?? 0), 0);
  const longest = groups.reduce((most, {key}) => Math.max(most, (titles.get(key) ?? key).length), axis.length);
  const keyCells = Math.min(longest, Math.floor(width * (axis === 'session' ? 0.45 : 0.35)));
  const barCells = Math.max(1, width - keyCells - (width >= 110 ? 56 : 28));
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
    {
      title: axis === 'week' ? 'week of' : axis,
      width: keyCells,
      cell: ({key}) => (axis === 'project' ? pathEnd(key, keyCells) : (titles.get(key) ?? key)),
    },
    {title: 'sessions', width: 8, align: 'right', cell: ({sessions}) => String(sessions)},
    ...(width >= 110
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

function sessionsOf(axis: UsageAxis, {key, bySession}: UsageGroup): Destination {
  if (axis === 'session') return {place: {sessionId: key}};
  const at = isPeriod(axis) ? Date.parse(`${key.padEnd(10, '-01')}T00:00`) || undefined : undefined;
  const spendings = [...bySession()].map(([sessionId, spend]) => ({...spend, place: {sessionId, at}}));
  return {page: spendingPage(safeLine(key), spendings)};
}

/** Tokens and cost along each axis. Periods come newest first. */
export const usagePage: Page = {
  title: 'Usage',
  async load({history, selection}) {
    const reports = await Promise.all(USAGE_AXES.map((axis) => usageReport(history, axis, selection)));
    const titles = new Map((await history.sessions(selection)).map(({id, title}) => [id, title]));
    return {
      modes: USAGE_AXES.map((axis) => `by ${axis}`),
      empty: 'No usage is recorded here.',
      layout(width, mode) {
        const [axis, {total, notItemised, groups}] = [USAGE_AXES[mode]!, reports[mode]!];
        const {heading, line} = columnLayout(columnsFor(axis, groups, titles, width), width);
        const basis = ` for ${formatCount(tokenTotal(total.tokens))} tokens, at list prices where the client wrote no cost`;
        const notes = costNotes(total, notItemised).flatMap((note) => wrap([span(note, 'muted')], width));
        return {
          header: groups.length > 0 ? [[bold(formatCost(total)), span(basis, 'muted')], ...notes, heading] : [],
          items: (isPeriod(axis) ? groups.toReversed() : groups).map((group) => ({
            key: group.key,
            line: () => line(group),
            open: () => sessionsOf(axis, group),
          })),
        };
      },
    };
  },
};
