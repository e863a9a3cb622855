import {statSync} from 'node:fs';
import path from 'node:path';
import {type ModelPrice} from '@pydantic/genai-prices';
import {userConfigFolder} from '../../base/app-folders.js';
import {isObject, readJsonFile} from '../../base/files/json.js';
import {type Problem} from '../../base/input-error.js';
import {libraryStamp} from './library-prices.js';
import {bareModel} from './price-list.js';

const RATES = new Map([
  ['input', 'input_mtok'],
  ['output', 'output_mtok'],
  ['cacheRead', 'cache_read_mtok'],
  ['cacheWrite', 'cache_write_mtok'],
  ['cacheWriteHour', 'cache_write_1h_mtok'],
  ['webSearches', 'web_searches_kcount'],
]);

type UserPrices = {readonly stamp: string; readonly models: Map<string, ModelPrice>; readonly problems: Problem[]};

let current: UserPrices | undefined;

export const priceFile = (): string => path.join(userConfigFolder(), 'prices.json');

function faultIn(rates: unknown): string | undefined {
  if (!isObject(rates) || !('input' in rates && 'output' in rates)) return 'needs "input" and "output"';
  for (const [name, rate] of Object.entries(rates)) {
    if (!RATES.has(name)) return `has "${name}", which is not one of ${[...RATES.keys()].join(', ')}`;
    if (typeof rate !== 'number' || rate < 0) return `needs a number, 0 or more, as "${name}"`;
  }
  return undefined;
}

function read(file: string, stamp: string): UserPrices {
  const prices: UserPrices = {stamp, models: new Map(), problems: []};
  const value = readJsonFile(file, prices.problems) ?? {};
  if (!isObject(value)) return {...prices, problems: [{file, message: 'not a JSON object of prices by model'}]};
  for (const [model, rates] of Object.entries(value)) {
    const fault = faultIn(rates);
    const named = fault ? [] : Object.entries(rates as object).map(([name, rate]) => [RATES.get(name), rate]);
    if (fault) prices.problems.push({file, message: `"${model}" ${fault}, and is ignored`});
    else prices.models.set(model.toLowerCase(), Object.fromEntries(named) as ModelPrice);
  }
  return prices;
}

/** Reads the price file again if it has changed. */
export function refreshUserPrices(): UserPrices {
  const file = priceFile();
  let stamp: string;
  try {
    const stats = statSync(file, {throwIfNoEntry: false});
    stamp = stats ? `${stats.ctimeMs}-${stats.size}` : '';
  } catch {
    stamp = 'unreadable';
  }
  if (current?.stamp !== stamp) current = read(file, stamp);
  return current;
}

/** Changes whenever a stored cost may be out of date. */
export const pricesStamp = (): string => `${libraryStamp()}-${refreshUserPrices().stamp}`;

export const priceProblems = (): Problem[] => refreshUserPrices().problems;

export function userPrice(model: string): ModelPrice | undefined {
  const {models} = current ?? refreshUserPrices();
  return models.size === 0 ? undefined : (models.get(model.toLowerCase()) ?? models.get(bareModel(model)));
}
