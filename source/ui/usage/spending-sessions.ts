import {type Place, type Page} from '../page.js';
import {projectName} from '../../analysis/selection.js';
import {bar, formatCost} from '../../base/text/format.js';
import {dayAndMinute} from '../../base/time.js';
import {type Spend} from '../../session/usage.js';
import {columnLayout, type Column} from '../columns.js';
import {span} from '../line.js';

/** What one session spent on something, and where to open it. */
export type Spending = Pick<Spend, 'costUsd' | 'isPartial'> & {readonly place: Place};

const BAR_CELLS = 10;

/** The sessions behind a figure, dearest first. */
export const spendingPage = (title: string, spendings: readonly Spending[]): Page => ({
  title,
  async load({history}) {
    const summaries = new Map((await history.sessions()).map((summary) => [summary.id, summary]));
    const sorted = spendings.toSorted((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0));
    const summaryOf = ({place}: Spending): ReturnType<typeof summaries.get> => summaries.get(place.sessionId);
    const columns: ReadonlyArray<Column<Spending>> = [
      {title: 'started', width: 16, cell: (one) => span(dayAndMinute(summaryOf(one)?.startedAt), 'muted')},
      {title: 'repository', width: 20, needs: 100, cell: (one) => projectName(summaryOf(one)?.repository)},
      {title: 'session', cell: (one) => summaryOf(one)?.title ?? one.place.sessionId},
      {title: 'cost', width: 9, align: 'right', cell: formatCost},
      {
        title: '',
        width: BAR_CELLS,
        cell: ({costUsd}) => span(bar((costUsd ?? 0) / (sorted[0]!.costUsd ?? 0), BAR_CELLS), 'accent'),
      },
    ];
    return {
      layout(width) {
        const {heading, line} = columnLayout(sorted[0]?.costUsd === null ? columns.slice(0, 3) : columns, width);
        const items = sorted.map((one) => ({
          key: one.place.sessionId,
          line: () => line(one),
          open: () => ({place: one.place}),
        }));
        return {header: [heading], items};
      },
    };
  },
});
