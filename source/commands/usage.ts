import {usageReport, type UsageGroup} from '../analysis/usage/usage-report.js';
import {bar, formatCost, formatCount} from '../base/text/format.js';
import {type Spend} from '../session/usage.js';
import {type Command} from './command.js';
import {figure, table, type Column} from './table.js';

type Line = Spend & Partial<UsageGroup>;

const BAR_CELLS = 20;

const spendJson = ({isPartial, ...spend}: Line): object => ({
  ...spend,
  costIsPartial: spend.costUsd !== null && isPartial,
});

export const run: Command = async ({history, selection, flags: {by = 'day'}}) => {
  const {total, groups} = await usageReport(await history(by === 'agent' ? 'full' : 'usage'), by, selection);
  const dearest = Math.max(...groups.map(({costUsd}) => costUsd ?? 0));
  const columns: ReadonlyArray<Column<Line>> = [
    {title: by.toUpperCase(), cell: ({key}) => key ?? 'Total', shrinks: true},
    figure('INPUT', ({tokens}) => formatCount(tokens.input)),
    figure('OUTPUT', ({tokens}) => formatCount(tokens.output)),
    figure('CACHE READ', ({tokens}) => formatCount(tokens.cacheRead)),
    figure('WRITE', ({tokens}) => formatCount(tokens.cacheWrite)),
    figure('COST', formatCost),
    {title: '', cell: ({key, costUsd}) => (key === undefined ? '' : bar((costUsd ?? 0) / dearest, BAR_CELLS))},
  ];
  const note = `Cost is an estimate at list prices${total.isPartial ? '; + leaves out unpriced models' : ''}.`;
  return {
    json: () => ({total: spendJson(total), groups: groups.map(spendJson)}),
    text: (width) => (groups.length > 0 ? [...table([...groups, total], columns, width), '', note] : ['No usage.']),
  };
};
