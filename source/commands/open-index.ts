import {openHistory} from '../analysis/memory-history.js';
import {type SearchableHistory, type Sources} from '../store/explorer.js';

export function openIndex(sources: Sources): SearchableHistory {
  return {...openHistory(sources.paths, sources), search: () => Promise.reject(new Error('search needs the index'))};
}
