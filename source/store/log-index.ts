import {type FacetName} from '../analysis/facets.js';
import {type SessionFacet} from '../analysis/history.js';
import {findSession, newestFirst, select, type Selection} from '../analysis/selection.js';
import {type SessionSummary} from '../analysis/summary.js';
import {type Configuration, type ConfigurationReader} from '../logs/configuration.js';
import {type Database} from './database.js';
import {type Depth, type Hit, type SearchOptions, type Sources} from './explorer.js';
import {FacetCache} from './facet-cache.js';
import {FileTable} from './file-table.js';
import {Indexer, type IndexedSession} from './indexer.js';
import {type JobPool} from './job-pool.js';
import {type Searcher} from './search/searcher.js';

/** The index of one set of sources on one database. It answers from whatever has been read so far. */
export class LogIndex {
  readonly database: Database;
  readonly table: FileTable;
  readonly indexer: Indexer;
  readonly facets: FacetCache;
  readonly #sources: Sources;
  #searcher: Promise<Searcher> | undefined;
  #settings: Promise<ConfigurationReader> | undefined;

  constructor(database: Database, pool: JobPool, sources: Sources, depth: Depth) {
    this.database = database;
    this.table = new FileTable(database);
    this.indexer = new Indexer(this.table, pool, sources, depth);
    this.facets = new FacetCache(database, this.table, this.indexer, pool);
    this.#sources = sources;
  }

  async sessions(selection: Selection = {}): Promise<SessionSummary[]> {
    return select(await this.summaries([...this.indexer.sessions().values()]), selection).sort(newestFirst);
  }

  summaries(sessions: readonly IndexedSession[]): Promise<SessionSummary[]> {
    return this.facets.own('summary', sessions, ['placement', 'usage']);
  }

  facet<Name extends FacetName>(name: Name, selection: Selection = {}): Promise<Array<SessionFacet<Name>>> {
    return this.facets.shares(name, this.indexer.sessions(), selection, (project) => this.configuration(project));
  }

  find(id: string): IndexedSession {
    return findSession([...this.indexer.sessions().values()], id);
  }

  async configuration(project: string | undefined): Promise<Configuration> {
    this.#settings ??= import('../logs/configuration.js').then(
      ({ConfigurationReader}) => new ConfigurationReader(this.#sources),
    );
    return (await this.#settings).forProject(project);
  }

  /** Makes the next question read the settings files again. */
  forgetSettings(): void {
    this.#settings = undefined;
  }

  async search(query: string, options: SearchOptions = {}): Promise<Hit[]> {
    this.#searcher ??= import('./search/searcher.js').then(({Searcher}) => new Searcher(this));
    return (await this.#searcher).search(query, options);
  }
}
