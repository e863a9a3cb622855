import {type ConditionalPrice, type ModelPrice} from '@pydantic/genai-prices';

/** One model's prices, in the shape that @pydantic/genai-prices uses. Of each list, the last that applies is in force. */
export type PriceList = {readonly standard: readonly ConditionalPrice[]; readonly fast?: readonly ConditionalPrice[]};

const dates = new Map<string, number>();

function applies({constraint}: ConditionalPrice, at: number): boolean {
  if (!constraint) return true;
  if (constraint.type === 'start_date')
    return at >= dates.getOrInsertComputed(constraint.start_date, () => Date.parse(constraint.start_date));
  const {start_time: start, end_time: end} = constraint;
  const time = new Date(at).toISOString().slice(11);
  return start < end ? time >= start && time < end : time >= start || time < end;
}

export const priceAt = (prices: readonly ConditionalPrice[] | undefined, at: number): ModelPrice | undefined =>
  prices?.findLast((price) => applies(price, at))?.prices;

const outputRate = (price: ModelPrice | undefined): number | undefined => {
  const rate = price?.['output_mtok'];
  return typeof rate === 'object' ? rate.base : rate;
};

/** How much dearer the earliest fast rates are. The library dates them by the day it checked them, not by their launch. */
export function firstFastFactor({standard, fast}: PriceList): number | undefined {
  const [first] = fast ?? [];
  const at = first?.constraint?.type === 'start_date' ? Date.parse(first.constraint.start_date) : Date.now();
  const [dearer, usual] = [outputRate(first?.prices), outputRate(priceAt(standard, at))];
  return dearer && usual ? dearer / usual : undefined;
}

/** A model's id without a provider's prefix and version, a date or a `[1m]` mark. */
export function bareModel(model: string): string {
  const name = model.toLowerCase().replace(/\[\w+\]$/, '');
  const start = name.lastIndexOf('claude-');
  return start < 0 ? name : name.slice(start).replace(/(?:[-@]\d{8})?(?:-v\d+(?::\d+)?)?$/, '');
}
