import {firstIndexWhere, sumOf} from '../base/collections.js';
import {tokenTotal, type Charge} from '../formats/charge.js';
import {bareModel} from '../formats/prices/price-list.js';
import {listCosts, sumCosts, weightsOf} from '../formats/prices/price.js';
import {covers, momentOf, sizeOfTotal, type ClientTotal} from './client-totals.js';
import {splitRun} from './split-run.js';
import {type Usage} from './usage.js';

type Timed = {readonly charge: Charge; readonly at?: number};
type Settled = {readonly remainder?: Charge; readonly costs: Map<Charge, number>; readonly isCovered: boolean};

/** The total that a fork began with; `unknown` when it carried one on, but no log says how much. */
export type Inherited = Pick<ClientTotal, 'charges' | 'since' | 'runningMs'> | 'unknown';

const COUNTS = ['input', 'output', 'cacheRead', 'cacheWrite', 'cacheWriteHour', 'webSearches'] as const;
const ROUNDING_USD = 1e-6;

/** The sum of `charges` less that of `others`, count by count. */
function difference(model: string, charges: readonly Charge[], others: readonly Charge[], least = -Infinity): Charge {
  const less = (count: (typeof COUNTS)[number] | 'costUsd'): number =>
    Math.max(least, sumOf(charges, (charge) => charge[count] ?? 0) - sumOf(others, (charge) => charge[count] ?? 0));
  const counts = Object.fromEntries(COUNTS.map((count) => [count, less(count)]));
  const isPriced = [...charges, ...others].every(({costUsd}) => costUsd !== undefined);
  return {...counts, model, isSum: true, costUsd: isPriced ? less('costUsd') : undefined} as Charge;
}

/** Shares the client's figure for one model among the responses that it holds and the remainder, by list price. */
function settle(total: Charge, logged: readonly Timed[], at: number | undefined): Settled {
  const charges = logged.map(({charge}) => charge);
  const model = total.model === 'unknown' ? (charges[0]?.model ?? total.model) : total.model;
  const remainder = {...difference(model, [total], charges, 0), costUsd: undefined};
  const isCovered = covers([total], charges);
  const payers = tokenTotal(remainder) > 0 || charges.length === 0 ? [...logged, {charge: remainder, at}] : logged;
  const weights = payers.map((payer) => sumCosts(weightsOf(payer.charge, payer.at)));
  const weight = sumOf(weights, Number);
  // A run that crashed is in no total. The client's figure then only serves where list prices say less, or nothing.
  const isUsable = isCovered || (total.costUsd ?? 0) > weight || charges.some((charge) => !listCosts(charge));
  const costs = new Map<Charge, number>();
  if (total.costUsd !== undefined && isUsable) {
    for (const [index, {charge}] of payers.entries())
      costs.set(charge, total.costUsd * (weight > 0 ? weights[index]! / weight : 1 / payers.length));
  }
  const isLeft = tokenTotal(remainder) > 0 || (costs.get(remainder) ?? 0) > ROUNDING_USD;
  return {remainder: isLeft ? {...remainder, costUsd: costs.get(remainder)} : undefined, costs, isCovered};
}

/** Compares what was logged in one run with what the total grew by, model by model. */
function reconcileRun(usage: readonly Usage[], total: ClientTotal, before: readonly Charge[]): Usage[] {
  const logged = usage.flatMap(({charges, at}) =>
    charges.filter((charge) => tokenTotal(charge) > 0).map((charge) => ({charge, at})),
  );
  const named = new Set(total.charges.map(({model}) => bareModel(model)));
  const answered = new Set(logged.map(({charge}) => bareModel(charge.model)));
  // A gateway may answer under another name than was asked for. Names that only one side has are then pooled.
  const isRenamed = [...answered].some((name) => !named.has(name));
  const keyOf = ({model}: Charge): string => {
    const name = bareModel(model);
    return isRenamed && !(named.has(name) && answered.has(name)) ? '' : name;
  };
  const earlier = Map.groupBy(before, keyOf);
  const responses = Map.groupBy(logged, ({charge}) => keyOf(charge));
  const settled = new Map(
    [...Map.groupBy(total.charges, keyOf)].map(([key, charges]) => {
      const growth = difference(charges[0]!.model, charges, earlier.get(key) ?? [], 0);
      return [key, settle(growth, responses.get(key) ?? [], total.at)];
    }),
  );
  const isCovered = [...responses.keys()].every((key) => settled.get(key)?.isCovered);
  const charges = [...settled.values()].flatMap(({remainder}) => remainder ?? []);
  const costs = new Map([...settled.values()].flatMap((model) => [...model.costs]));
  const priced = usage.map((item): Usage => ({
    ...item,
    charges: item.charges.map((charge) => ({...charge, costUsd: costs.get(charge) ?? charge.costUsd})),
    gap: isCovered ? undefined : item.gap,
  }));
  const {at, source, since} = total;
  const messageId = `total ${since} ${sizeOfTotal(total)}`;
  return charges.length > 0 ? [...priced, {messageId, form: 'remainder', charges, at, source}] : priced;
}

/** The logged usage at the client's own cost, with a remainder for each total that holds more than it. */
export function reconcile(logged: readonly Usage[], totals: readonly ClientTotal[], inherited?: Inherited): Usage[] {
  if (totals.length === 0) return [...logged];
  const runs = Map.groupBy(logged, ({at, source}) => {
    const index = firstIndexWhere(totals, ({until = Infinity}) => until > momentOf(at, source));
    const {since = 0, branchedAt = -Infinity} = totals[index] ?? {};
    // What came before the count began, under an older client or in a fork's original, is in no total.
    return at !== undefined && (at < since || at <= branchedAt) ? totals.length : index;
  });
  let passedOn: readonly Usage[] = [];
  const reconciled = totals.flatMap((total, index) => {
    const previous = totals[index - 1] ?? inherited;
    const usage = [...passedOn, ...(runs.get(index) ?? [])];
    if (previous === 'unknown') return usage;
    const isCarriedOn =
      previous &&
      (total.since ?? previous.since) === (previous.since ?? total.since) &&
      covers(total.charges, previous.charges);
    const before = isCarriedOn ? previous.charges : [];
    const ranBeforeMs = isCarriedOn ? previous.runningMs : 0;
    const {held, crashed, later} = splitRun(usage, {total, before, ranBeforeMs, next: totals[index + 1]});
    passedOn = later;
    return [...crashed, ...reconcileRun(held, total, before)];
  });
  return [...reconciled, ...(runs.get(totals.length) ?? [])];
}
