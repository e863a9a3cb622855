import {sumOf} from '../../base/collections.js';
import {formatCount, plural} from '../../base/text/format.js';
import {costsOf, type CostItem} from '../../formats/prices/price.js';
import {notItemisedSpend, spendOf} from '../../session/usage.js';
import {type Request, type TurnCost} from './turn-costs.js';

export type CostDriver = {readonly cause: string; readonly costUsd: number};

function driver(requests: readonly Request[], item: CostItem, describe: (amount: number) => string): CostDriver {
  const charges = requests.flatMap(({usage}) => usage.charges.map((charge) => ({charge, at: usage.at})));
  return {
    cause: describe(sumOf(charges, ({charge}) => charge[item] ?? 0)),
    costUsd: sumOf(charges, ({charge, at}) => costsOf(charge, at)?.[item] ?? 0),
  };
}

/** What a turn's estimated cost is made of, dearest first. */
export function costDrivers({requests, delegated, usage}: TurnCost): CostDriver[] {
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
    {cause: 'not itemised', costUsd: notItemisedSpend(usage).costUsd ?? 0},
    driver(rebuilds, 'cacheWrite', (tokens) => `${formatCount(tokens)} cached again`),
    driver(others, 'cacheWrite', (tokens) => `${formatCount(tokens)} new context`),
    driver(requests, 'output', (tokens) => `${formatCount(tokens)} output`),
    driver(requests, 'input', (tokens) => `${formatCount(tokens)} uncached input`),
    driver(requests, 'webSearches', (count) => `web search ${count}×`),
  ];
  return drivers.filter(({costUsd}) => costUsd > 0).sort((a, b) => b.costUsd - a.costUsd);
}
