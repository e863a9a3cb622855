import {bar, formatCost, formatCount} from '../analysis/format.js';
import {usageReport, type UsageGroup} from '../analysis/usage-report.js';
import {PRICES_DATE} from '../session/prices.js';
import {type Spend} from '../session/usage.js';
import {type Command} from './command.js';
import {table, type Column} from './table.js';

type Line = Spend & Partial<UsageGroup>;

const BAR_CELLS = 20;

const spendJson = ({hasUnpriced, ...spend}: Line): object => ({
  ...spend,
  costIsPartial: spend.costUsd !== null && hasUnpriced,
});

export const run: Command = async ({history, selection, flags: {by = 'day'}}) => {
  const {total, groups} = await usageReport(
    await history(by === 'agent' || selection.session ? 'full' : 'usage'),
    by,
    selection,
  );
  const dearest = Math.max(...groups.map(({costUsd}) => costUsd ?? 0));
  const columns: ReadonlyArray<Column<Line>> = [
    {title: by.toUpperCase(), cell: ({key}) => key ?? 'Total', shrinks: true},
    {title: 'INPUT', cell: ({tokens}) => formatCount(tokens.input), align: 'right'},
    {title: 'OUTPUT', cell: ({tokens}) => formatCount(tokens.output), align: 'right'},
    {title: 'CACHE READ', cell: ({tokens}) => formatCount(tokens.cacheRead), align: 'right'},
    {title: 'WRITE', cell: ({tokens}) => formatCount(tokens.cacheWrite), align: 'right'},
    {title: 'COST', cell: formatCost, align: 'right'},
    {title: '', cell: ({key, costUsd}) => (key === undefined ? '' : bar((costUsd ?? 0) / dearest, BAR_CELLS))},
  ];
  const note = `Cost is an estimate at ${PRICES_DATE} list prices${total.hasUnpriced ? '; + leaves out unpriced models' : ''}.`;
  return {
    json: () => ({total: spendJson(total), groups: groups.map(spendJson)}),
    text: (width) => (groups.length > 0 ? [...table([...groups, total], columns, width), '', note] : ['No usage.']),
  };
};
