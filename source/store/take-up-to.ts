/** Removes from the front of `queue` as many items as fit in `room`, and at least one. */
export function takeUpTo<Item>(queue: Item[], room: number, sizeOf: (item: Item) => number): Item[] {
  const count = queue.findIndex((item) => (room -= sizeOf(item)) < 0);
  return queue.splice(0, count < 0 ? Infinity : Math.max(1, count));
}
