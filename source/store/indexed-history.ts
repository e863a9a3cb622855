import {discover, type LogFile} from '../logs/discover.js';
import {InputError, type Problem} from '../logs/input-error.js';
import {type Session} from '../session/model.js';
import {type Depth, type SearchableHistory, type Sources} from './explorer.js';
import {JobPool} from './job-pool.js';
import {LogIndex} from './log-index.js';
import {RecoveringIndex} from './recovery.js';

export type IndexedHistory = SearchableHistory & {close(): Promise<void>};

async function readWhole(id: string, files: readonly LogFile[]): Promise<Session> {
  const [{readParts}, {buildSession}] = await Promise.all([
    import('../session/load-sessions.js'),
    import('../session/build-session.js'),
  ]);
  const problems: Problem[] = [];
  const parts = readParts(files, problems).get(id);
  if (!parts)
    throw new InputError(problems[0] ? `${problems[0].file}: ${problems[0].message}` : `session ${id} is gone`);
  return buildSession(id, parts);
}

/** The logs as they are now, through the index, on the caller's thread. A bad path is an `InputError`. */
export function openIndexedHistory(
  sources: Sources,
  depth: Depth = 'full',
  onProgress?: (share: number) => void,
): IndexedHistory {
  const logs = discover(sources.paths);
  const pool = new JobPool(false);
  const index = new RecoveringIndex(async (database) => {
    const opened = new LogIndex(database, pool, sources, depth);
    opened.indexer.scan(logs);
    do await opened.indexer.read(Infinity, onProgress);
    while (opened.indexer.pending.length > 0);
    return opened;
  });
  return {
    sessions: (selection) => index.use((opened) => opened.sessions(selection)),
    facet: (name, selection) => index.use((opened) => opened.facet(name, selection)),
    search: (query, options) => index.use((opened) => opened.search(query, options)),
    configuration: (project) => index.use((opened) => opened.configuration(project)),
    problems: () => index.use(({indexer}) => [...index.problems, ...indexer.problems]),
    async session(wanted) {
      const {id, files} = await index.use((opened) => opened.find(wanted));
      return readWhole(
        id,
        files.map(({file}) => file),
      );
    },
    close: () => pool.stop(),
  };
}
