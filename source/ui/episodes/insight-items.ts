import {observationText, type Insight} from '../../analysis/episodes/insights.js';
import {projectName} from '../../analysis/selection.js';
import {safeLine} from '../../base/text/terminal-text.js';
import {dayAndMinute} from '../../base/time.js';
import {columnLayout, type Column} from '../columns.js';
import {span} from '../line.js';
import {type Item, type Page} from '../page.js';
import {hang, plain} from '../reading/wrap.js';
import {evidencePage} from './episode-list.js';

const callColumns: ReadonlyArray<Column<Insight['calls'][number]>> = [
  {title: 'when', width: 16, cell: ({at}) => span(dayAndMinute(at), 'muted')},
  {title: 'repository', width: 16, needs: 100, cell: ({project, repository}) => projectName(repository ?? project)},
  {title: 'call', cell: ({text}) => text},
];

/** The calls that an insight speaks of, newest first. Each opens with its error in view. */
const callsPage = ({observation, calls}: Insight): Page => ({
  title: safeLine(observation),
  load: async () => ({
    layout(width) {
      const {heading, line} = columnLayout(callColumns, width);
      const items = calls.toReversed().map((call): Item => {
        const {sessionId, agentId, source, at} = call;
        return {line: () => line(call), open: () => ({place: {sessionId, agentId, source, at}, showsDetail: true})};
      });
      return {header: [heading], items};
    },
  }),
});

/** Each insight as its advice, with what was seen beneath it. */
export const insightItems = (insights: readonly Insight[], width: number): Item[] =>
  insights.flatMap((insight) => {
    const {observation, advice, calls, episodes} = insight;
    const open: Item['open'] = () => ({
      page: calls.length > 0 ? callsPage(insight) : evidencePage(observation, episodes),
    });
    const lines = hang(span('• ', 'accent'), width, (room) => [
      ...plain()(advice, room),
      ...plain('muted')(observationText(insight), room),
    ]);
    return lines.map((line, index) => (index === 0 ? {line, open, key: observation} : {line}));
  });
