export function sumOf<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += valueOf(item);
  return sum;
}

export const earliestFirst = (a: {readonly at?: number}, b: {readonly at?: number}): number =>
  (a.at ?? Infinity) - (b.at ?? Infinity) || 0;

/** The earliest and the latest of some times. */
export function spanOf(times: Iterable<number | undefined>): {startedAt?: number; endedAt?: number} {
  let startedAt: number | undefined;
  let endedAt: number | undefined;
  for (const at of times) {
    if (at === undefined) continue;
    if (startedAt === undefined || at < startedAt) startedAt = at;
    if (endedAt === undefined || at > endedAt) endedAt = at;
  }
  return {startedAt, endedAt};
}

/** The first index whose item passes, in a list where every later item passes too. */
export function firstIndexWhere<Item>(items: ArrayLike<Item>, passes: (item: Item) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Hands out timed items, each once, nearest in time first. */
export class NearestPool<Item extends {readonly at?: number}> {
  readonly #items: Item[];

  constructor(items: readonly Item[]) {
    this.#items = items.toSorted((a, b) => (b.at ?? 0) - (a.at ?? 0));
  }

  // Kept newest first: callers go forward in time, so removal is from the end and stays cheap.
  take(at: number | undefined, withinMs = Infinity): Item | undefined {
    if (at === undefined) return this.#items.pop();
    const distance = (index: number): number => Math.abs((this.#items[index]?.at ?? Infinity) - at);
    const older = firstIndexWhere(this.#items, (item) => (item.at ?? 0) < at);
    const index = older === this.#items.length || distance(older - 1) < distance(older) ? older - 1 : older;
    return index >= 0 && distance(index) <= withinMs ? this.#items.splice(index, 1)[0] : undefined;
  }
}
