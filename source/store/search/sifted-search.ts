import {type Discovery} from '../../formats/discover.js';
import {expectLongWork} from '../compiler.js';
import {Database} from '../database.js';
import {type Hit, type SearchOptions, type Sources} from '../explorer.js';
import {type JobPool} from '../job-pool.js';
import {openLayer, type Layer} from '../layer.js';
import {type LogIndex} from '../log-index.js';
import {literalPlansOf, mayBeMisspelt} from './plan.js';
import {parseQuery} from './query.js';
import {Searcher} from './searcher.js';
import {isWorthSifting, siftingWords} from './sifting.js';

type Setting = {readonly logs: Discovery; readonly pool: JobPool; readonly sources: Sources; readonly index: LogIndex};

/**
 * Gives the whole index's answer from a throwaway one of only the lines that may hold the query's words. Gives nothing
 * where that would not be the same or not be quick, nor when a word needs correcting, which takes all the others.
 */
export async function searchBySifting(
  {logs, pool, sources, index}: Setting,
  text: string,
  options: SearchOptions,
): Promise<{hits: Hit[]; layer: Layer} | undefined> {
  const query = parseQuery(text);
  const words = siftingWords(query);
  expectLongWork();
  if (words.length === 0 || !isWorthSifting(logs.files, words)) return undefined;
  const layer = openLayer('terms', Database.inMemory(), pool, sources, words);
  layer.indexer.scan(logs);
  await layer.indexer.readAll();
  const hits = await new Searcher(layer, index).search(text, options, literalPlansOf);
  return hits.length === 0 && mayBeMisspelt(query) ? undefined : {hits, layer};
}
