import {type History} from '../history.js';
import {type Placed, type Selection} from '../selection.js';
import {hookRows, isOnlyGuessed, type HookRow} from './hook-rows.js';
import {type ProjectConfiguration} from './idle-hooks.js';
import {sightingsIn, type WasInPlace} from './sightings.js';

export type HooksReport = {
  readonly rows: readonly HookRow[];
  /** Hooks that today's settings match, with nothing to show that they were in place. They are in no total. */
  readonly guessed: readonly HookRow[];
  /** Configured hooks that matched nothing. */
  readonly idle: readonly HookRow[];
  readonly wasInPlace: WasInPlace;
};

/** Today's settings for each client, profile and project of some sessions; with no session, those that apply everywhere. */
export function configurationsOf(
  history: History,
  sessions: ReadonlyArray<Pick<Placed, 'project' | 'client' | 'configFolder'>>,
): Promise<ProjectConfiguration[]> {
  const origins = new Map(
    sessions.map((origin) => [`${origin.client} ${origin.configFolder} ${origin.project}`, origin]),
  );
  const distinct: typeof sessions = sessions.length > 0 ? [...origins.values()] : [{}];
  return Promise.all(
    distinct.map(async (origin) => ({
      project: origin.project,
      configuration: await history.configuration(origin.project, origin),
    })),
  );
}

/** Listing idle hooks reads every project's settings, so it can be left out. */
export async function hooksReport(history: History, selection: Selection = {}, listsIdle = true): Promise<HooksReport> {
  const sessions = await history.facet('hooks', selection);
  // A session outside the selection can show that a hook was in place.
  const leavesOutEarlier = selection.since !== undefined || selection.session !== undefined;
  const needsEarlier = leavesOutEarlier && sessions.some(({value}) => value.scripts.some(({isGuess}) => isGuess));
  const wasInPlace = sightingsIn(
    needsEarlier ? await history.facet('hooks', {...selection, since: undefined, session: undefined}) : sessions,
  );
  const all = hookRows(sessions, wasInPlace);
  const idle = listsIdle
    ? (await import('./idle-hooks.js')).idleRows(all, await configurationsOf(history, sessions), sessions)
    : [];
  return {rows: all.filter((row) => !isOnlyGuessed(row)), guessed: all.filter(isOnlyGuessed), idle, wasInPlace};
}
