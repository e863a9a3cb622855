import {type RefreshableHistory} from '../analysis/history.js';
import {checkPaths} from '../formats/discover.js';
import {type Hit, type Purpose, type SearchableHistory, type SearchOptions, type Sources} from './explorer.js';
import {JobPool} from './job-pool.js';
import {LogIndex} from './log-index.js';
import {RecoveringIndex} from './recovery.js';
import {purge} from './session-table.js';
import {type Problem} from '../base/input-error.js';

export type IndexedHistory = SearchableHistory &
  RefreshableHistory & {
    /** Leaves the index so that the process may end at once, and returns what went wrong with that. */
    close(): Promise<Problem[]>;
  };

/** A first pass can find hook logs, and another process can get in between. */
const MOST_PASSES = 3;

async function search(index: LogIndex, query: string, options?: SearchOptions): Promise<Hit[]> {
  index.backend.indexesText = true;
  try {
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const sessions = index.unindexed(await index.list());
      if (sessions.length === 0) break;
      await index.indexText(sessions, true);
    }
    return await index.search(query, options);
  } finally {
    index.backend.indexesText = false;
  }
}

/** The logs through the index, on the caller's thread. A bad path is an `InputError`. */
export function openIndexedHistory(
  sources: Sources,
  purpose: Purpose = 'full',
  onProgress?: (share: number) => void,
): IndexedHistory {
  checkPaths(sources.paths);
  const pool = new JobPool(false, onProgress);
  const index = new RecoveringIndex((database) => {
    const opened = new LogIndex(database, pool, sources);
    opened.history.isForUsage = purpose === 'usage';
    return opened;
  });

  // One question at a time, so that no two read the same sessions.
  let previous: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(work: (opened: LogIndex) => Result | Promise<Result>): Promise<Result> {
    const answer = previous.then(() => index.use(work));
    previous = answer.catch(() => {});
    return answer;
  }

  const ask = <Result>(work: (opened: LogIndex) => Promise<Result>, isAllWanted = true): Promise<Result> =>
    inTurn(async (opened) => {
      await opened.list(isAllWanted);
      const result = await work(opened);
      purge(opened.database);
      return result;
    });

  return {
    sessions: (selection) => ask(({history}) => history.sessions(selection)),
    facet: (name, selection) => ask(({history}) => history.facet(name, selection), selection?.session === undefined),
    session: (id) => ask(({history}) => history.session(id), false),
    search: (query, options) => ask((opened) => search(opened, query, options)),
    configuration: (project, origin) => index.use(({history}) => history.configuration(project, origin)),
    problems: () => inTurn(async ({history}) => [...index.problems, ...(await history.problems())]),
    refresh: () => void inTurn(({history}) => history.refresh()).catch(() => {}),
    async close() {
      const known = index.problems.length;
      await inTurn(({database}) => database.settle());
      return index.problems.slice(known);
    },
  };
}
