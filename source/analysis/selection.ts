import path from 'node:path';
import {InputError} from '../base/input-error.js';
import {type Client} from '../formats/entry.js';
import {comparablePath, withRepositories} from './repositories.js';

/** Milliseconds since the epoch; `since` is inside the range and `until` is not. */
export type Range = {readonly since?: number; readonly until?: number};

export type Selection = Range & {
  /** Part of the path of a project or its repository, in any case, or a path that starts with `.`. */
  readonly project?: string;
  /** Exactly this repository, with its worktrees and subfolders. */
  readonly repository?: string;
  readonly client?: Client;
  /** A session's id or a unique prefix. */
  readonly session?: string;
};

export type Placed = {
  readonly id: string;
  readonly client?: Client;
  readonly configFolder?: string;
  readonly project?: string;
  readonly repository?: string;
  readonly branch?: string;
  /** The session that this one was forked from. */
  readonly forkOf?: string;
  readonly startedAt?: number;
  readonly endedAt?: number;
};

/** A whole path names that folder and those inside it; anything else matches a part of the path. */
export function matchesProject(project: string | undefined, wanted: string): boolean {
  const text = comparablePath(/^\.\.?(?:[\\/]|$)/.test(wanted) ? path.resolve(wanted) : wanted);
  const folder = comparablePath(project ?? '');
  return /^(?:[a-z]:)?\//.test(text) ? `${folder}/`.startsWith(`${text}/`) : folder.includes(text);
}

export const projectName = (project: string | null | undefined): string =>
  project?.split(/[\\/]/).findLast(Boolean) ?? 'no project';

export const isInRange = (at: number | undefined, {since, until}: Range): boolean =>
  (since === undefined || (at ?? -Infinity) >= since) && (until === undefined || (at ?? Infinity) < until);

export function findSession<Item extends Placed>(sessions: readonly Item[], id: string): Item {
  const exact = sessions.find((session) => session.id === id);
  const [found, ...others] = exact ? [exact] : sessions.filter((session) => session.id.startsWith(id));
  if (!found) throw new InputError(`no session has the id ${id}`);
  if (others.length > 0) throw new InputError(`${others.length + 1} sessions have an id that starts with ${id}`);
  return found;
}

export function select<Item extends Placed>(sessions: readonly Item[], selection: Selection): Item[] {
  const {project, repository, client, session, since, until} = selection;
  const needsRepositories =
    (project ?? repository) !== undefined && sessions.some((item) => !item.repository && item.project);
  const all = needsRepositories ? withRepositories(sessions) : sessions;
  return (session === undefined ? all : [findSession(all, session)]).filter(
    (item) =>
      (project === undefined || matchesProject(item.project, project) || matchesProject(item.repository, project)) &&
      (repository === undefined || comparablePath(item.repository ?? '') === comparablePath(repository)) &&
      (client === undefined || item.client === client) &&
      isInRange(item.endedAt, {since}) &&
      isInRange(item.startedAt, {until}),
  );
}

const compareIds = (a: Placed, b: Placed): number => (a.id < b.id ? -1 : Number(a.id > b.id));

export const newestFirst = (a: Placed, b: Placed): number => (b.endedAt ?? 0) - (a.endedAt ?? 0) || compareIds(a, b);

export const oldestFirst = (a: Placed, b: Placed): number =>
  (a.startedAt ?? 0) - (b.startedAt ?? 0) || (a.endedAt ?? 0) - (b.endedAt ?? 0) || compareIds(a, b);
