import {LogHistory} from '../analysis/history/log-history.js';
import {sumOf} from '../base/collections.js';
import {type ListedSession, type SessionList, type Sources} from '../session/session-list.js';
import {type Database} from './database.js';
import {type Hit, type SearchOptions} from './explorer.js';
import {IndexBackend} from './index-backend.js';
import {type JobPool} from './job-pool.js';
import {type Searcher} from './search/searcher.js';
import {indexedTexts} from './search/text-table.js';
import {forgetDeleted} from './session-table.js';

const WORTH_THREADS_BYTES = 100 * 2 ** 20;

/** A history that is kept in one database, with its search. */
export class LogIndex {
  readonly database: Database;
  readonly backend: IndexBackend;
  readonly history: LogHistory;
  readonly #pool: JobPool;
  #checked: SessionList | undefined;
  #searcher: Promise<Searcher> | undefined;

  constructor(database: Database, pool: JobPool, sources: Sources) {
    this.database = database;
    this.#pool = pool;
    this.backend = new IndexBackend(database, pool);
    this.history = new LogHistory(sources, this.backend);
  }

  /** The history's list. Whenever that is new, what the index has of deleted logs is dropped. */
  async list(isAllWanted = false): Promise<SessionList> {
    const stored = this.#checked ? undefined : this.database.value('SELECT count(*) FROM sessions')!;
    const list = await this.history.list(async (files) => {
      if (isAllWanted && stored === 0 && sumOf(files, ({size}) => size) > WORTH_THREADS_BYTES)
        await this.#pool.prepare();
    });
    if (list !== this.#checked)
      forgetDeleted(this.database, list.byId, this.history.facets.unread([...list.byId.values()], {maySkim: true}));
    return (this.#checked = list);
  }

  /** The sessions whose search terms are missing or behind. */
  unindexed({byId}: SessionList): ListedSession[] {
    const texts = indexedTexts(this.database);
    return [...byId.values()].filter(({id, stamp}) => texts.get(id)?.[1] !== stamp);
  }

  /** Brings sessions' search terms up to date, in the same pass as their facets where those are behind too. */
  async indexText(sessions: readonly ListedSession[], isNarrow = false): Promise<void> {
    if (sessions.length === 0) return;
    const {history, backend} = this;
    const ids = new Set(sessions.map(({id}) => id));
    await history.placements(({id}) => ids.has(id), {next: ['summary', 'landmarks'], isNarrow});
    const rest = this.unindexed(await this.list()).filter(({id}) => ids.has(id));
    await backend.run(
      rest.map((session) => ({session, names: []})),
      history.settings,
      () => {},
    );
  }

  /** Searches what has been indexed so far. */
  async search(query: string, options: SearchOptions = {}): Promise<Hit[]> {
    this.#searcher ??= import('./search/searcher.js').then(({Searcher}) => new Searcher(this.database, this.history));
    return (await this.#searcher).search(query, options);
  }
}
