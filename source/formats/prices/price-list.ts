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

/** A model's id without a provider's prefix and version, a date or a `[1m]` mark. */
export function bareModel(model: string): string {
  const name = model.toLowerCase().replace(/\[\w+\]$/, '');
  const start = name.lastIndexOf('claude-');
  return start < 0 ? name : name.slice(start).replace(/(?:[-@]\d{8})?(?:-v\d+(?::\d+)?)?$/, '');
}
