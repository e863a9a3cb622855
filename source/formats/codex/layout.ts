import path from 'node:path';
import {modifiedTime, namesIn} from '../../base/files/folders.js';
import {type Folder} from '../format.js';
import {plainName, type FileRole, type NamedFile} from '../log-file.js';
import {TITLES_FILE} from './places.js';
import {createdAt, threadIn} from './thread.js';

const client = 'codex';

/** After a revert, a thread goes on in a file named `…-<id>_<other>.jsonl`. */
const ROLLOUT = /^rollout-.*?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(_[^.]*)?\.jsonl$/;

export const followsRevert = (file: string): boolean => ROLLOUT.exec(plainName(path.basename(file)))?.[2] !== undefined;

/** Rollouts lie in `<home>/sessions/<year>/<month>/<day>/` or `<home>/archived_sessions/`. */
function homeOf(parts: readonly string[]): string | undefined {
  const depth = parts.at(-1) === 'archived_sessions' ? 1 : parts.at(-4) === 'sessions' ? 4 : 0;
  return depth > 0 ? parts.slice(0, -depth).join(path.sep) : undefined;
}

export function rolesIn({parts, has}: Folder): (name: string) => FileRole | null | undefined {
  return (name) => {
    const fallbackId = name.startsWith('rollout-') ? ROLLOUT.exec(name)?.[1] : undefined;
    if (fallbackId) return {client, role: 'log', fallbackId, configFolder: homeOf(parts)};
    if (name === TITLES_FILE) return {client, role: 'log', fallbackId: name, isSupplement: true};
    return name === 'history.jsonl' && has('sessions') ? null : undefined;
  };
}

const DAY_MS = 86_400_000;

/** The rollouts that may have begun between two times, or those of one thread. Folders are named by local days, so a day is added each way. */
export function rolloutsBetween({path: file, configFolder}: NamedFile, from: number, to: number, id = ''): string[] {
  const folders = new Set([path.dirname(file)]);
  for (let time = from - DAY_MS; configFolder && time <= Math.min(to, Date.now()) + DAY_MS; time += DAY_MS) {
    folders.add(path.join(configFolder, 'sessions', ...new Date(time).toISOString().slice(0, 10).split('-')));
  }
  if (configFolder) folders.add(path.join(configFolder, 'archived_sessions'));
  return [...folders].flatMap((folder) =>
    namesIn(folder).flatMap((name) =>
      name.startsWith('rollout-') && name.includes(id) ? path.join(folder, name) : [],
    ),
  );
}

/** A thread's other files, its subagents at any depth, and the titles. */
export function companionsOf(file: NamedFile): string[] {
  const id = file.fallbackId!;
  const family = new Set([id]);
  const end = modifiedTime(file.path);
  // A child's name sorts after its parent's.
  const relatives = rolloutsBetween(file, createdAt(id) ?? end, end)
    .sort((a, b) => (path.basename(a) < path.basename(b) ? -1 : 1))
    .filter((other) => {
      const thread = threadIn(other);
      return thread && (family.has(thread.id) || family.has(thread.parentId ?? '')) && family.add(thread.id);
    });
  return file.configFolder ? [...relatives, path.join(file.configFolder, TITLES_FILE)] : relatives;
}
