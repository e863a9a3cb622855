import {sumOf} from '../../base/collections.js';
import {formatCount, plural} from '../../base/text/format.js';
import {type Charge, type Tokens} from '../../formats/charge.js';
import {priceOf} from '../../formats/claude/prices.js';
import {spendOf} from '../../session/usage.js';
import {type Request, type TurnCost} from './turn-costs.js';

export type CostDriver = {readonly cause: string; readonly costUsd: number};

type Item = keyof Tokens | 'webSearches';

const NOTHING: Readonly<Record<Item, number>> = {input: 0, output: 0, cacheRead: 0, cacheWrite: 0, webSearches: 0};
const ITEMS = Object.keys(NOTHING) as Item[];

/** A share of the whole price, since a rate can depend on the size of the whole request. */
function costOfItem(charge: Charge, item: Item): number {
  const alone = (only: Item): number => priceOf({...charge, ...NOTHING, [only]: charge[only]}) ?? 0;
  return alone(item) && (priceOf(charge)! * alone(item)) / sumOf(ITEMS, alone);
}

function driver(requests: readonly Request[], item: Item, describe: (amount: number) => string): CostDriver {
  const charges = requests.flatMap(({usage}) => usage.charges);
  return {
    cause: describe(sumOf(charges, (charge) => charge[item] ?? 0)),
    costUsd: sumOf(charges, (charge) => costOfItem(charge, item)),
  };
}

/** What a turn's estimated cost is made of, dearest first. */
export function costDrivers({requests, delegated}: TurnCost): CostDriver[] {
  const agents = new Set(delegated.map(({agent}) => agent)).size;
  const rebuilds = requests.filter(({rebuildsCache}) => rebuildsCache);
  const others = requests.filter(({rebuildsCache}) => !rebuildsCache);
  const drivers = [
    {
      cause: `${plural(agents, 'subagent')}, ${plural(delegated.length, 'request')}`,
      costUsd: spendOf(delegated).costUsd ?? 0,
    },
    driver(
      requests,
      'cacheRead',
      (tokens) => `${formatCount(tokens / requests.length)} context read ${requests.length}×`,
    ),
    driver(rebuilds, 'cacheWrite', (tokens) => `${formatCount(tokens)} cached again`),
    driver(others, 'cacheWrite', (tokens) => `${formatCount(tokens)} new context`),
    driver(requests, 'output', (tokens) => `${formatCount(tokens)} output`),
    driver(requests, 'input', (tokens) => `${formatCount(tokens)} uncached input`),
    driver(requests, 'webSearches', (count) => `web search ${count}×`),
  ];
  return drivers.filter(({costUsd}) => costUsd > 0).sort((a, b) => b.costUsd - a.costUsd);
}
