import {type History} from '../history.js';
import {type Selection} from '../selection.js';
import {hookRows, type HookFigures, type HookRow} from './hook-rows.js';
import {type ProjectConfiguration} from './idle-hooks.js';

export type HooksReport = {
  readonly rows: readonly HookRow[];
  /** Configured hooks with no run of either kind. */
  readonly idle: readonly HookRow[];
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
export async function hooksReport(history: History, selection?: Selection, listsIdle = true): Promise<HooksReport> {
  const sessions = await history.facet('hooks', selection);
  const rows = hookRows(sessions.map(({value}) => value));
  if (!listsIdle) return {rows, idle: []};
  const {idleRows} = await import('./idle-hooks.js');
  return {rows, idle: idleRows(rows, await configurationsOf(history, sessions))};
}

/** What a reader must know about the inferred runs in a total, if it has any. */
export function inferenceNote({inferred, inferredFromNewerSettings: doubtful}: HookFigures): string | undefined {
  if (inferred === 0) return undefined;
  const share = doubtful === inferred ? '' : ` for ${doubtful} of ${inferred}`;
  return doubtful > 0 ? `~ inferred; settings changed after the session${share}` : "~ inferred from today's settings";
}
