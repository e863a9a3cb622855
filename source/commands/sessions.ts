import {liveSessions, mostUrgentFirst, stateWord, type Liveness} from '../analysis/live/liveness.js';
import {demoPresent, realPresent} from '../analysis/live/present.js';
import {projectName} from '../analysis/selection.js';
import {summaryJson} from '../analysis/summary-json.js';
import {SESSION_ORDERS, sortSessions} from '../analysis/session-orders.js';
import {type SessionSummary} from '../analysis/summary.js';
import {sumOf} from '../base/collections.js';
import {formatCost, formatCount, formatDuration, plural, shortId} from '../base/text/format.js';
import {dayAndMinute, isoTime} from '../base/time.js';
import {tokenTotal} from '../session/usage.js';
import {type Command} from './command.js';
import {figure, table, type Column} from './table.js';

type Listed = {readonly session: SessionSummary; readonly live?: Liveness; readonly now: number};

const ID: Column<Listed> = {title: 'ID', cell: ({session}) => shortId(session.id)};
const CLIENT: Column<Listed> = {title: 'CLIENT', cell: ({session}) => session.client};
const STATE: Column<Listed> = {title: 'STATE', cell: ({live}) => (live ? stateWord(live) : '')};
const COST = figure<Listed>('COST', ({session}) => formatCost(session));
const TITLE: Column<Listed> = {title: 'TITLE', cell: ({session}) => session.title, shrinks: true};
const REPOSITORY: Column<Listed> = {
  title: 'REPOSITORY',
  cell: ({session}) => projectName(session.repository ?? session.project),
  shrinks: true,
};

const HISTORY_COLUMNS: ReadonlyArray<Column<Listed>> = [
  {title: 'ENDED', cell: ({session}) => dayAndMinute(session.endedAt)},
  REPOSITORY,
  figure('CALLS', ({session}) => session.toolCalls),
  figure('HOOKS', ({session}) => session.hookRuns),
  figure('TOKENS', ({session}) => formatCount(tokenTotal(session.tokens))),
  COST,
  TITLE,
];

const LIVE_COLUMNS: ReadonlyArray<Column<Listed>> = [
  figure('FOR', ({live, now}) => formatDuration(live?.since && Math.max(0, now - live.since))),
  REPOSITORY,
  figure('CONTEXT', ({live}) => (live?.contextTokens ? formatCount(live.contextTokens) : '')),
  COST,
  TITLE,
  {title: 'ACTIVITY', cell: ({live}) => live?.activity ?? live?.waitingFor ?? '', shrinks: true},
];

const columnsFor = (listed: readonly Listed[], isLive: boolean): Array<Column<Listed>> => [
  ID,
  ...(new Set(listed.map(({session}) => session.client)).size > 1 ? [CLIENT] : []),
  ...(listed.some(({live}) => live) ? [STATE] : []),
  ...(isLive ? LIVE_COLUMNS : HISTORY_COLUMNS),
];

const listedJson = ({session, live}: Listed): unknown => ({
  ...summaryJson(session),
  state: live?.state ?? 'ended',
  activity: live?.activity ?? live?.waitingFor ?? null,
  live: live
    ? {
        inferred: live.isInferred,
        since: isoTime(live.since),
        waitingFor: live.waitingFor ?? null,
        subagents: live.subagents ?? [],
        contextTokens: live.contextTokens ?? null,
        pid: live.pid ?? null,
        tmuxPane: live.tmuxPane ?? null,
      }
    : null,
});

export const run: Command = async ({history, selection, flags, sources}) => {
  const all = await (await history()).sessions(selection);
  const {running, now} = flags.demo ? demoPresent() : realPresent(sources.paths);
  const live = liveSessions(all, running, now);
  const wanted = flags.all || selection.session ? all : all.filter(({isListed}) => isListed);
  const chosen = flags.live ? mostUrgentFirst(wanted, live) : wanted;
  const listed = (flags.sessionOrder ? sortSessions(chosen, SESSION_ORDERS[flags.sessionOrder]) : chosen)
    .slice(0, Number(flags.limit ?? Infinity))
    .map((session) => ({session, live: live.get(session.id), now}));
  const unread = sumOf(listed, ({session}) => session.unreadLines);
  const none = flags.live ? 'No live sessions.' : 'No sessions.';
  return {
    json: () => listed.map(listedJson),
    text: (width) => (listed.length > 0 ? table(listed, columnsFor(listed, flags.live ?? false), width) : [none]),
    warnings: unread > 0 && !flags.json ? [`${plural(unread, 'line')} could not be read; show ID names each`] : [],
  };
};
