import {type History} from '../history.js';
import {type Selection} from '../selection.js';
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

/** Today's settings for each project of some sessions; with no session, those that apply everywhere. */
export function configurationsOf(
  history: History,
  sessions: ReadonlyArray<{readonly project?: string}>,
): Promise<ProjectConfiguration[]> {
  const projects = new Set(sessions.length > 0 ? sessions.map(({project}) => project) : [undefined]);
  return Promise.all(
    [...projects].map(async (project) => ({project, configuration: await history.configuration(project)})),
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
