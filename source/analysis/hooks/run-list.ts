import {type SessionFacet} from '../history.js';
import {type HookRow} from './hook-rows.js';
import {type RunRecord} from './run-records.js';

export type ListedRun = {
  readonly sessionId: string;
  readonly agentId?: string;
  readonly at?: number;
  readonly source: {readonly file: string; readonly line: number};
  readonly matcher: string;
  readonly script: string;
  /** Absent on an inferred run. */
  readonly run?: RunRecord;
};

/** The runs that some rows of the hooks report count, newest first. */
export function listRuns(
  sessions: ReadonlyArray<SessionFacet<'hookRuns'>>,
  rows: ReadonlyArray<Pick<HookRow, 'matcher' | 'script'>>,
): ListedRun[] {
  const matchers = new Set(rows.map(({matcher}) => matcher));
  const wanted = new Set(rows.map(({matcher, script}) => `${matcher} ${script}`));
  const listed: ListedRun[] = [];
  for (const {sessionId, value} of sessions) {
    for (const [matcherIndex, at, agent, uses] of value.firings) {
      const matcher = value.names[matcherIndex]!;
      if (!matchers.has(matcher)) continue;
      for (const [scriptIndex, file, line, run] of uses) {
        const script = value.names[scriptIndex]!;
        if (!wanted.has(`${matcher} ${script}`)) continue;
        const source = {file: value.names[file]!, line};
        listed.push({
          sessionId,
          agentId: value.names[agent] || undefined,
          at: at ?? undefined,
          source,
          matcher,
          script,
          run,
        });
      }
    }
  }
  return listed.reverse().sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}
