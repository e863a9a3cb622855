import {type Database} from './database.js';
import {type Sources} from './explorer.js';
import {FacetCache} from './facet-cache.js';
import {FileTable} from './file-table.js';
import {Indexer} from './indexer.js';
import {type JobPool} from './job-pool.js';
import {type LayerName} from './read-job.js';

export type Layer = {readonly table: FileTable; readonly indexer: Indexer; readonly facets: FacetCache};

export function openLayer(name: LayerName, database: Database, pool: JobPool, sources: Sources): Layer {
  const table = new FileTable(database, name);
  const indexer = new Indexer(table, pool, sources);
  return {table, indexer, facets: new FacetCache(database, table, indexer, pool)};
}
