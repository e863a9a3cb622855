import {eventOf} from '../../formats/hooks/hook-events.js';
import {type HookRow} from './hook-rows.js';
import {type RunRecord, type RunRecords} from './run-records.js';
import {type WasInPlace} from './sightings.js';

export type SessionRuns = {readonly sessionId: string; readonly project?: string; readonly value: RunRecords};

export type ListedRun = {
  readonly sessionId: string;
  readonly agentId?: string;
  readonly at?: number;
  readonly source: {readonly file: string; readonly line: number};
  readonly matcher: string;
  readonly script: string;
  /** Absent on an inferred run. */
  readonly run?: RunRecord;
  readonly isGuess: boolean;
};

/** The runs that some rows of the hooks report count, newest first. */
export function listRuns(
  sessions: readonly SessionRuns[],
  rows: ReadonlyArray<Pick<HookRow, 'matcher' | 'script'>>,
  wasInPlace?: WasInPlace,
): ListedRun[] {
  const matchers = new Set(rows.map(({matcher}) => matcher));
  const wanted = new Set(rows.map(({matcher, script}) => `${matcher} ${script}`));
  const listed: ListedRun[] = [];
  for (const {sessionId, project, value} of sessions) {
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
          run: run === 'guess' ? undefined : run,
          isGuess: run === 'guess' && !wasInPlace?.(project, eventOf(matcher), script, value.endedAt),
        });
      }
    }
  }
  return listed.reverse().sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}
