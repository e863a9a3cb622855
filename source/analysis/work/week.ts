import {DAY_MS} from '../../base/time.js';
import {sumSpends, type Spend} from '../../session/usage.js';
import {type History} from '../history.js';
import {type Range, type Selection} from '../selection.js';
import {type SessionSummary} from '../summary.js';
import {type Work} from './work.js';

export type SessionWork = {readonly session: SessionSummary; readonly work: Work};
export type RepositoryWork = {
  readonly repository?: string;
  readonly sessions: readonly SessionWork[];
  readonly spend: Spend;
};
export type Week = Range & {readonly repositories: readonly RepositoryWork[]};

const DEFAULT_DAYS = 7;

/** From the start of a day, so that the answer holds all day and can be kept. */
function weekStart(end: number): number {
  return new Date(end - DEFAULT_DAYS * DAY_MS).setHours(0, 0, 0, 0);
}

/** What the selected sessions left, the most recently used repository first. With no start, the last seven days. */
export async function weekOf(history: History, selection: Selection = {}, now = Date.now()): Promise<Week> {
  const {until, session} = selection;
  const since = selection.since ?? (session === undefined ? weekStart(until ?? now) : undefined);
  const range = {...selection, since};
  const works = new Map((await history.facet('work', range)).map(({sessionId, value}) => [sessionId, value]));
  const all = (await history.sessions(range)).flatMap((summary): SessionWork[] => {
    const work = works.get(summary.id);
    // A session that was left open across the range, or a fork that added nothing, did no work in it.
    const isActive = work && (work.turns.length > 0 || work.files.length > 0 || work.commits.length > 0);
    return summary.isListed && isActive ? [{session: summary, work}] : [];
  });
  const repositories = [...Map.groupBy(all, ({session: it}) => it.repository ?? it.project)].map(
    ([repository, sessions]) => ({
      repository,
      sessions: sessions.toReversed(),
      spend: sumSpends(sessions.map(({work}) => work.spend)),
    }),
  );
  return {since, until: until ?? now, repositories};
}

/** Without the long texts that a note does not show, which would take most of the time to mask. */
export const briefWeek = (week: Week): Week => ({
  ...week,
  repositories: week.repositories.map((it) => ({
    ...it,
    sessions: it.sessions.map(({session, work}) => ({
      session,
      work: {...work, goal: undefined, plan: undefined, subagents: [], turns: []},
    })),
  })),
});
