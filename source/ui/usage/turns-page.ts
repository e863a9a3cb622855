import {threadContext} from '../../analysis/context/thread-context.js';
import {activeClock, waterfallOf} from '../../analysis/reading/waterfall.js';
import {costDrivers} from '../../analysis/usage/cost-drivers.js';
import {costNotes} from '../../analysis/usage/cost-notes.js';
import {turnCosts, type TurnCost} from '../../analysis/usage/turn-costs.js';
import {memoised} from '../../base/memo.js';
import {bar, dotted, formatCost, formatCount, formatDuration, plural} from '../../base/text/format.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {type Session} from '../../session/model.js';
import {notItemisedSpend, sumSpends} from '../../session/usage.js';
import {columnLayout, type Column} from '../columns.js';
import {span, type Line} from '../line.js';
import {type Page} from '../page.js';
import {timeSpan} from '../reading/captions.js';
import {waterfallPage} from '../reading/waterfall-page.js';
import {wrap} from '../reading/wrap.js';
import {contextChart} from '../context/context-chart.js';

const costOf = ({spend}: TurnCost): number => spend.costUsd ?? 0;

const promptLine = ({prompt, rows}: TurnCost): Line => [
  span(prompt?.isRewind ? '↶ ' : '', 'warning'),
  span(rows.some(({kind}) => kind === 'compaction') ? '▲ ' : '', 'warning'),
  prompt ? span(safeLine(prompt.text)) : span('(before the first prompt)', 'muted'),
];

const mainCause = memoised((turn: TurnCost): Line => {
  const [dearest] = costDrivers(turn);
  return dearest ? [span(`${Math.round((dearest.costUsd / costOf(turn)) * 100)}% ${dearest.cause}`, 'muted')] : [];
});

function columnsFor(width: number, dearest: number, timeOf: (turn: TurnCost) => number): Array<Column<TurnCost>> {
  const barCells = width >= 120 ? 16 : 6;
  return [
    {title: '#', width: 4, align: 'right', cell: ({number}) => span(String(number), 'muted')},
    {title: 'at', width: 8, needs: 110, cell: ({rows}) => timeSpan(rows[0]?.at)},
    {title: 'prompt', cell: promptLine},
    {title: 'time', width: 7, align: 'right', needs: 95, cell: (turn) => formatDuration(timeOf(turn) || null)},
    {
      title: 'context',
      width: 7,
      align: 'right',
      needs: 95,
      cell: ({requests}) => (requests.length > 0 ? formatCount(requests.at(-1)!.context) : ''),
    },
    {title: 'cost', width: 8, align: 'right', cell: ({spend}) => formatCost(spend)},
    {title: '', width: barCells, cell: (turn) => span(bar(costOf(turn) / dearest, barCells), 'accent')},
    {title: 'mostly', width: width >= 120 ? 32 : 27, needs: 70, cell: mainCause},
  ];
}

/** The context's growth, and what each turn cost and why. */
export const turnsPage = (session: Session): Page => ({
  title: 'Turns',
  async load() {
    const turns = turnCosts(session);
    const {requests} = threadContext(session, session.main);
    const timeOf = memoised(({rows}: TurnCost) => activeClock(waterfallOf(rows, session)).totalMs);
    const orders = {'in order': ({number}: TurnCost) => -number, 'dearest first': costOf, 'longest first': timeOf};
    const dearest = turns.reduce((most, turn) => Math.max(most, costOf(turn)), 0);
    const total = sumSpends(turns.map(({spend}) => spend));
    const hasSubagents = turns.some(({delegated}) => delegated.length > 0);
    const scope = hasSubagents && !total.gaps?.includes('missing-subagent') ? ', subagents included' : '';
    const totals = dotted(plural(turns.length, 'turn'), formatCost(total) && formatCost(total) + scope);
    const notes = costNotes(total, notItemisedSpend(session.usage), session.forkOf !== undefined);
    return {
      modes: Object.keys(orders),
      empty: 'This session has no turn.',
      layout(width, mode) {
        const {heading, line} = columnLayout(columnsFor(width, dearest, timeOf), width);
        const rank = Object.values(orders)[mode]!;
        return {
          header:
            turns.length > 0
              ? [
                  ...contextChart(requests, width, {height: 4}),
                  [span(totals)],
                  ...notes.flatMap((note) => wrap([span(note, 'muted')], width)),
                  heading,
                ]
              : [],
          items: turns
            .toSorted((a, b) => rank(b) - rank(a))
            .map((turn) => ({
              key: String(turn.number),
              line: () => line(turn),
              open: () => ({page: waterfallPage(session, turn)}),
            })),
        };
      },
    };
  },
});
