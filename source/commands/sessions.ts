import {projectName} from '../analysis/selection.js';
import {summaryJson} from '../analysis/session-json.js';
import {type SessionSummary} from '../analysis/summary.js';
import {sumOf} from '../base/collections.js';
import {formatCost, formatCount, plural, shortId} from '../base/text/format.js';
import {dayAndMinute} from '../base/time.js';
import {tokenTotal} from '../session/usage.js';
import {type Command} from './command.js';
import {figure, table, type Column} from './table.js';

const columns: ReadonlyArray<Column<SessionSummary>> = [
  {title: 'ID', cell: ({id}) => shortId(id)},
  {title: 'ENDED', cell: ({endedAt: at}) => dayAndMinute(at)},
  {title: 'PROJECT', cell: ({project}) => projectName(project), shrinks: true},
  figure('CALLS', ({toolCalls}) => toolCalls),
  figure('HOOKS', ({hookRuns}) => hookRuns),
  figure('TOKENS', ({tokens}) => formatCount(tokenTotal(tokens))),
  figure('COST', formatCost),
  {title: 'TITLE', cell: ({title}) => title, shrinks: true},
];

export const run: Command = async ({history, selection, flags}) => {
  const all = await (await history()).sessions(selection);
  const sessions = flags.all || selection.session ? all : all.filter(({isListed}) => isListed);
  const unread = sumOf(sessions, ({unreadLines}) => unreadLines);
  return {
    json: () => sessions.map(summaryJson),
    text: (width) => (sessions.length > 0 ? table(sessions, columns, width) : ['No sessions.']),
    warnings: unread > 0 && !flags.json ? [`${plural(unread, 'line')} could not be read; show ID names each`] : [],
  };
};
