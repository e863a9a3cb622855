import {type Problem} from '../base/input-error.js';
import {type ConfigurationOptions} from '../formats/configuration.js';
import {EntryReader} from '../formats/entry-reader.js';
import {ownersOf} from './file-owners.js';
import {type Session} from './model.js';
import {SessionList, type ListedSession} from './session-list.js';
import {SessionReader} from './session-reader.js';

export type WalkOptions = Pick<ConfigurationOptions, 'projectFolders'> & {
  /** Called for each file that could not be read. */
  readonly onProblem?: (problem: Problem) => void;
};

/** The first folder that a session's own files name. */
function openingProject({parts}: ListedSession): string | undefined {
  for (const {file, slice} of parts.filter((part) => part.file.role === 'log')) {
    try {
      const reader = new EntryReader(file, {from: slice && {position: slice.from}});
      for (const [entry] of reader.read()) {
        if (reader.state.project !== undefined) return reader.state.project;
        if (slice && entry!.offset >= slice.to) break;
      }
    } catch {
      // Reading the session reports it.
    }
  }
  return undefined;
}

/** Yields every session under `paths` (or in the default places), latest written first, and holds only one at a time. */
export function* walkSessions(paths: readonly string[] = [], options: WalkOptions = {}): Generator<Session> {
  const {projectFolders, onProblem = (): void => {}} = options;
  const list = new SessionList({paths, projectFolders});
  list.add(list.findLogs(), ownersOf);
  list.add(list.findHookLogs([...list.byId.values()].map(openingProject)), ownersOf);
  for (const problem of list.problems) onProblem(problem);
  for (const {id, parts} of [...list.byId.values()].sort((a, b) => b.modifiedAt - a.modifiedAt)) {
    const {session, problems} = new SessionReader(id).read(parts);
    for (const problem of problems) onProblem(problem);
    if (session) yield session;
  }
}

/** The same sessions all at once, newest first. */
export function loadSessions(
  paths: readonly string[] = [],
  options: Omit<WalkOptions, 'onProblem'> = {},
): {sessions: Session[]; problems: Problem[]} {
  const problems: Problem[] = [];
  const sessions = [...walkSessions(paths, {...options, onProblem: (problem) => problems.push(problem)})];
  return {sessions: sessions.sort((a, b) => (b.endedAt ?? 0) - (a.endedAt ?? 0)), problems};
}
