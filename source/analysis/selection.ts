import path from 'node:path';
import {InputError} from '../base/input-error.js';

/** Milliseconds since the epoch; `since` is inside the range and `until` is not. */
export type Range = {readonly since?: number; readonly until?: number};

export type Selection = Range & {
  /** Part of a project's path in any case, or a path that starts with `.`. */
  readonly project?: string;
  /** A session's id or a unique prefix. */
  readonly session?: string;
};

export type Placed = {
  readonly id: string;
  readonly project?: string;
  readonly startedAt?: number;
  readonly endedAt?: number;
};

const comparable = (folder: string): string =>
  folder
    .replaceAll('\\', '/')
    .replace(/(?<=.)\/$/, '')
    .toLowerCase();

/** A whole path names that folder and those inside it; anything else matches a part of the path. */
export function matchesProject(project: string | undefined, wanted: string): boolean {
  const text = comparable(/^\.\.?(?:[\\/]|$)/.test(wanted) ? path.resolve(wanted) : wanted);
  const folder = comparable(project ?? '');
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
  const {project, session, since, until} = selection;
  return (session === undefined ? sessions : [findSession(sessions, session)]).filter(
    (item) =>
      (project === undefined || matchesProject(item.project, project)) &&
      isInRange(item.endedAt, {since}) &&
      isInRange(item.startedAt, {until}),
  );
}

const compareIds = (a: Placed, b: Placed): number => (a.id < b.id ? -1 : Number(a.id > b.id));

export const newestFirst = (a: Placed, b: Placed): number => (b.endedAt ?? 0) - (a.endedAt ?? 0) || compareIds(a, b);

/** A fork starts with its original, and usually ends after it. */
export const oldestFirst = (a: Placed, b: Placed): number =>
  (a.startedAt ?? 0) - (b.startedAt ?? 0) || (a.endedAt ?? 0) - (b.endedAt ?? 0) || compareIds(a, b);
