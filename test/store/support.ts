import {readdirSync, readFileSync} from 'node:fs';
import path from 'node:path';
import {facets, type FacetName} from '../../source/analysis/facets.js';
import {type History} from '../../source/analysis/history.js';
import {cacheFolder} from '../../source/base/app-folders.js';
import {type Hit, type SearchOptions} from '../../source/store/explorer.js';
import {openIndexedHistory, type IndexedHistory} from '../../source/store/indexed-history.js';

/** Opens the index afresh, as each command does. */
export async function ask<Result>(
  question: (history: IndexedHistory) => Promise<Result>,
  paths: string[] = [],
): Promise<Result> {
  const history = openIndexedHistory({paths});
  try {
    return await question(history);
  } finally {
    await history.close();
  }
}

export const search = (query: string, options?: SearchOptions): Promise<Hit[]> =>
  ask((history) => history.search(query, options));

export const snippets = async (query: string): Promise<string[]> => (await search(query)).map(({snippet}) => snippet);

export const cacheFiles = (): string[] => readdirSync(cacheFolder()).map((name) => path.join(cacheFolder(), name));

export const cacheText = (): string =>
  cacheFiles()
    .map((file) => readFileSync(file, 'latin1'))
    .join('');

export const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

export async function everyAnswer(history: History): Promise<unknown> {
  const names = Object.keys(facets) as FacetName[];
  return plain([await history.sessions(), ...(await Promise.all(names.map((name) => history.facet(name))))]);
}
