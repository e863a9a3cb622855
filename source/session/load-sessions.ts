import {getOrAdd, groupBy} from '../base/collections.js';
import {describeError, type Problem} from '../base/input-error.js';
import {type ConfigurationOptions} from '../formats/configuration.js';
import {discover, discoverHookLogs, type LogFile} from '../formats/discover.js';
import {EntryReader} from '../formats/entry-reader.js';
import {type Entry} from '../formats/entry.js';
import {type Depth} from '../formats/format.js';
import {sessionIdOf} from '../formats/log-file.js';
import {buildSession, type SessionPart} from './build-session.js';
import {type Session} from './model.js';

/** Bad lines are only counted, but a log with no good one would otherwise look empty. */
export const problemWith = (file: LogFile, entries: readonly Entry[]): string | undefined =>
  file.role === 'log' && entries.length > 0 && entries.every(({kind}) => kind === 'unread')
    ? 'no line could be read: a log has one JSON object on each line'
    : undefined;

/** A file's entries by session. A bad line in a log of many sessions is counted with the line before it. */
export function entriesBySession(file: LogFile, entries: readonly Entry[]): Map<string, Entry[]> {
  let named = entries.find(({session}) => session)?.session;
  return groupBy(entries, (entry) => {
    if (entry.kind !== 'unread') named = entry.session;
    return sessionIdOf(file, named);
  });
}

/** Reads whole files into their sessions' parts. A file that cannot be read is added to `problems`. */
export function readParts(files: readonly LogFile[], problems: Problem[], depth?: Depth): Map<string, SessionPart[]> {
  const parts = new Map<string, SessionPart[]>();
  for (const file of files.filter(({role}) => role !== 'spill')) {
    try {
      const reader = new EntryReader(file, {depth});
      const all = [...reader.read(), reader.tail ?? []].flat();
      const message = problemWith(file, all);
      if (message) problems.push({file: file.path, message});
      for (const [id, entries] of entriesBySession(reader.file, all)) {
        getOrAdd(parts, id, () => []).push({file: reader.file, entries});
      }
    } catch (error) {
      problems.push({file: file.path, message: describeError(error)});
    }
  }
  const supplements = new Set(files.flatMap(({path, isSupplement}) => (isSupplement ? path : [])));
  for (const [id, own] of parts) if (own.every(({file}) => supplements.has(file.path))) parts.delete(id);
  return parts;
}

/** Every session under `paths` (or in the default places), whole and newest first. Uses no index. */
export function loadSessions(
  paths: readonly string[] = [],
  {projectFolders}: Pick<ConfigurationOptions, 'projectFolders'> = {},
): {sessions: Session[]; problems: Problem[]} {
  const {files, problems} = discover(paths);
  const parts = readParts(files, problems);
  const projects = [...parts.values()]
    .flat()
    .map(({entries}) => entries.find((entry) => entry.kind === 'context')?.cwd);
  const known = new Set(files.map(({path}) => path));
  const hookLogs = discoverHookLogs(projects, projectFolders).files;
  const unseen = hookLogs.filter(({path}) => !known.has(path));
  for (const [id, more] of readParts(unseen, problems)) {
    // A project's hook log also tells of sessions outside the paths that were asked for.
    if (paths.length === 0 || parts.has(id)) getOrAdd(parts, id, () => []).push(...more);
  }
  const sessions = [...parts].map(([id, own]) => buildSession(id, own));
  return {sessions: sessions.sort((a, b) => (b.endedAt ?? 0) - (a.endedAt ?? 0)), problems};
}
