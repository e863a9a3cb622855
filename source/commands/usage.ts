import {costNotes, spendJson} from '../analysis/usage/cost-notes.js';
import {usageReport, type UsageAxis, type UsageGroup} from '../analysis/usage/usage-report.js';
import {bar, formatCost, formatCount, shortId} from '../base/text/format.js';
import {type Spend} from '../session/usage.js';
import {type Command} from './command.js';
import {figure, table, type Column} from './table.js';

type Line = Spend & Partial<UsageGroup>;

const BAR_CELLS = 20;
/** These need more of a log than its token counts. */
const READ_IN_FULL: readonly UsageAxis[] = ['session', 'agent', 'tool'];

export const run: Command = async ({history: open, selection, flags}) => {
  const by = (flags.by ?? 'day') as UsageAxis;
  const history = await open(READ_IN_FULL.includes(by) ? 'full' : 'usage');
  const {total, notItemised, groups} = await usageReport(history, by, selection);
  const titles = new Map(by === 'session' ? (await history.sessions(selection)).map(({id, title}) => [id, title]) : []);
  const dearest = groups.reduce((most, {costUsd}) => Math.max(most, costUsd ?? 0), 0);
  const label = (key: string): string => (titles.has(key) ? `${shortId(key)} ${titles.get(key)}` : key);
  const columns = (barCells: number): ReadonlyArray<Column<Line>> => [
    {title: by === 'week' ? 'WEEK OF' : by.toUpperCase(), cell: ({key}) => label(key ?? 'Total'), shrinks: true},
    figure('INPUT', ({tokens}) => formatCount(tokens.input)),
    figure('OUTPUT', ({tokens}) => formatCount(tokens.output)),
    figure('CACHE READ', ({tokens}) => formatCount(tokens.cacheRead)),
    figure('WRITE', ({tokens}) => formatCount(tokens.cacheWrite)),
    figure('COST', formatCost),
    {title: '', cell: ({key, costUsd}) => (key === undefined ? '' : bar((costUsd ?? 0) / dearest, barCells))},
  ];
  const notes = [
    "Cost is the client's own figure where it wrote one, else list prices.",
    ...costNotes(total, notItemised),
  ];
  return {
    json: () => ({
      total: spendJson(total),
      notItemised: {tokens: notItemised.tokens, costUsd: notItemised.costUsd},
      groups: groups.map((group) => ({
        key: group.key,
        title: titles.get(group.key),
        sessions: group.sessions,
        ...spendJson(group),
      })),
    }),
    text: (width) =>
      groups.length > 0
        ? [...table([...groups, total], columns(width < 100 ? 6 : BAR_CELLS), width), '', ...notes]
        : ['No usage.'],
  };
};
