import {type Database} from './database.js';
import {type Sources} from './explorer.js';
import {FacetCache} from './facet-cache.js';
import {FileTable} from './file-table.js';
import {Indexer} from './indexer.js';
import {type JobPool} from './job-pool.js';
import {type LayerName} from './read-job.js';
import {SessionList} from './session-list.js';

export type Layer = {
  readonly database: Database;
  readonly table: FileTable;
  readonly indexer: Indexer;
  readonly sessions: SessionList;
  readonly facets: FacetCache;
};

export function openLayer(
  name: LayerName,
  database: Database,
  pool: JobPool,
  sources: Sources,
  words?: readonly string[],
): Layer {
  const table = new FileTable(database, name);
  const indexer = new Indexer(table, pool, sources, words);
  const sessions = new SessionList(table, indexer, sources.paths);
  return {database, table, indexer, sessions, facets: new FacetCache(database, table, sessions, pool)};
}
