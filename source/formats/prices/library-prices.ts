import {mkdirSync, statSync, writeFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import path from 'node:path';
import type * as Library from '@pydantic/genai-prices';
import {parseObject, readTextFile} from '../../base/files/json.js';
import {type PriceList} from './price-list.js';

const LIBRARY = '@pydantic/genai-prices';
const require = createRequire(import.meta.url);

const lists = new Map<string, PriceList | null>();
let cacheFile: string | undefined;
let release: number | undefined;

function sizeOfLibrary(): number {
  try {
    return statSync(require.resolve(LIBRARY)).size;
  } catch {
    // The recorder's installed copy has no packages beside it. It counts tokens, and needs no prices.
    return 0;
  }
}

/** Differs between releases of the library, and takes a fraction of the time that loading it does. */
export const libraryStamp = (): number => (release ??= sizeOfLibrary());

/** Loading the library takes 25 ms. After this call, the few models that a user meets are kept in `folder`. */
export function cachePricesIn(folder: string): void {
  cacheFile = path.join(folder, 'list-prices.json');
}

function lookUp(model: string): PriceList | null {
  if (libraryStamp() === 0) return null;
  const {calcPrice} = require(LIBRARY) as typeof Library;
  const found =
    calcPrice({}, model) ??
    calcPrice({}, path.posix.basename(model)) ??
    calcPrice({}, model, {providerId: 'openrouter'});
  // The library matches by prefix, and would price a version 4-10 as 4-1.
  if (!found || (model.startsWith(found.model.id) && /\d/.test(model.charAt(found.model.id.length)))) return null;
  const {prices, price_variants: variants} = found.model;
  return {
    standard: Array.isArray(prices) ? prices : [{prices}],
    fast: variants?.filter(({when}) => when['service_tier'] === 'priority'),
  };
}

function lookUpThroughCache(model: string, file: string): PriceList | null {
  const kept = parseObject(readTextFile(file, []) ?? '');
  const models = new Map(
    kept?.['stamp'] === libraryStamp() ? (kept['models'] as Array<[string, PriceList | null]>) : [],
  );
  if (models.has(model)) return models.get(model)!;
  const list = lookUp(model);
  try {
    mkdirSync(path.dirname(file), {recursive: true});
    writeFileSync(file, JSON.stringify({stamp: libraryStamp(), models: [...models, [model, list]]}));
  } catch {
    // The next command loads the library again.
  }
  return list;
}

/** From the data that the library ships with. Nothing is downloaded. */
export const libraryPrices = (model: string): PriceList | null =>
  lists.getOrInsertComputed(model, () => (cacheFile ? lookUpThroughCache(model, cacheFile) : lookUp(model)));
