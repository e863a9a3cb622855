import {type ModelPrice} from '@pydantic/genai-prices';
import {promptTokens, tokenTotal, type Charge} from '../charge.js';
import {libraryPrices} from './library-prices.js';
import {fastFactor, isRegional, localPrices} from './local-prices.js';
import {bareModel, firstFastFactor, priceAt, type PriceList} from './price-list.js';
import {userPrice} from './user-prices.js';

const COST_ITEMS = ['input', 'output', 'cacheRead', 'cacheWrite', 'webSearches'] as const;
export type CostItem = (typeof COST_ITEMS)[number];

/** USD for each item of a charge. */
export type Costs = Readonly<Record<CostItem, number>>;

type Listing = {readonly list?: PriceList; readonly fastFactor: number; readonly isRegional: boolean};

const ONE_REGION_FACTOR = 1.1;

/** Splits a client's figure for a model that has no price. Only the proportions matter. */
const TYPICAL: ModelPrice = {input_mtok: 1, output_mtok: 5, cache_read_mtok: 0.1, cache_write_mtok: 1.25};

const listings = new Map<string, Listing>();

function findListing(model: string): Listing {
  const name = bareModel(model);
  const list = libraryPrices(name) ?? localPrices(name);
  return {list, fastFactor: (list && firstFastFactor(list)) ?? fastFactor(name), isRegional: isRegional(model)};
}

function costsAt(price: ModelPrice, charge: Charge, factor = 1): Costs {
  const size = charge.isSum ? 0 : promptTokens(charge);
  const rate = (key: string): number | undefined => {
    const value = price[key];
    return typeof value === 'object' ? (value.tiers.findLast(({start}) => size > start)?.price ?? value.base) : value;
  };
  const input = rate('input_mtok') ?? 0;
  const write = rate('cache_write_mtok') ?? input;
  const hour = Math.min(charge.cacheWriteHour ?? 0, charge.cacheWrite);
  const scale = factor / 1e6;
  return {
    input: charge.input * input * scale,
    output: charge.output * (rate('output_mtok') ?? 0) * scale,
    cacheRead: charge.cacheRead * (rate('cache_read_mtok') ?? input) * scale,
    cacheWrite: ((charge.cacheWrite - hour) * write + hour * (rate('cache_write_1h_mtok') ?? write)) * scale,
    webSearches: ((charge.webSearches ?? 0) * (rate('web_searches_kcount') ?? 0)) / 1000,
  };
}

/** At the list prices of the time `at`, or today's. */
export function listCosts(charge: Charge, at = Date.now()): Costs | undefined {
  const listing = listings.getOrInsertComputed(charge.model, () => findListing(charge.model));
  const fast = charge.isFast ? priceAt(listing.list?.fast, at) : undefined;
  const standard = priceAt(listing.list?.standard, at);
  // Fast rates are listed for tokens only.
  const price = fast ? {...fast, web_searches_kcount: standard?.['web_searches_kcount']} : standard;
  const speed = charge.isFast && !fast ? listing.fastFactor : 1;
  return price && costsAt(price, charge, speed * (charge.isUsOnly || listing.isRegional ? ONE_REGION_FACTOR : 1));
}

export const sumCosts = (costs: Costs): number =>
  costs.input + costs.output + costs.cacheRead + costs.cacheWrite + costs.webSearches;

/** The proportions by which a client's figure is split. */
export const weightsOf = (charge: Charge, at?: number): Costs => listCosts(charge, at) ?? costsAt(TYPICAL, charge);

/** The user's price for the model, else the client's own figure, else the list price. */
export function costsOf(charge: Charge, at?: number): Costs | undefined {
  const own = userPrice(charge.model);
  if (own) return costsAt(own, charge);
  const {costUsd} = charge;
  if (costUsd === undefined) return listCosts(charge, at);
  const weights = tokenTotal(charge) > 0 ? weightsOf(charge, at) : costsAt(TYPICAL, {...charge, output: 1});
  const factor = costUsd / sumCosts(weights) || 0;
  return Object.fromEntries(COST_ITEMS.map((item) => [item, weights[item] * factor])) as Costs;
}

/** USD, or null for a model with no price. */
export function priceOf(charge: Charge, at?: number): number | null {
  if (charge.costUsd !== undefined && !userPrice(charge.model)) return charge.costUsd;
  const costs = costsOf(charge, at);
  return costs ? sumCosts(costs) : null;
}
