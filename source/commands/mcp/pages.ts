import {isObject} from '../../base/files/json.js';

const sizeOf = (value: unknown): number => JSON.stringify(value)?.length ?? 0;

/** A copy in which no string is longer than `limit`. */
export function withShortTexts(value: unknown, limit: number): unknown {
  if (typeof value === 'string') return value.length > limit ? `${value.slice(0, limit)}… [cut]` : value;
  if (Array.isArray(value)) return value.map((item) => withShortTexts(item, limit));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, withShortTexts(field, limit)]));
}

/** Fills one group after another, in order. */
function packed<Piece>(pieces: readonly Piece[], budget: number, isApart?: (a: Piece, b: Piece) => boolean): Piece[][] {
  const groups: Piece[][] = [];
  let room = 0;
  for (const piece of pieces) {
    const size = sizeOf(piece) + 1;
    const last = groups.at(-1);
    if (last && size <= room && !isApart?.(last.at(-1)!, piece)) last.push(piece);
    else {
      groups.push([piece]);
      room = budget;
    }
    room -= size;
  }
  return groups;
}

/** A quarter of a page is left for the fields that stand before a long list, such as a session's figures. */
const SHARE_OF_A_FIELD = 3 / 4;
const SMALLEST_BUDGET = 1000;

/** Cuts a JSON value into values of the same shape, each of about `budget` characters at most. Nothing is left out. */
export function pagesOf(value: unknown, budget: number): unknown[] {
  if (sizeOf(value) <= budget) return [value];
  if (typeof value === 'string') return value.match(new RegExp(`.{1,${Math.floor(budget / 2)}}`, 'gsu'))!;
  if (Array.isArray(value))
    return packed(
      value.flatMap((item) => pagesOf(item, budget)),
      budget,
    );
  if (!isObject(value)) return [value];
  const share = Math.max(SMALLEST_BUDGET, budget * SHARE_OF_A_FIELD);
  const fields = Object.entries(value).flatMap(([key, field]) =>
    pagesOf(field, share).map((part) => [key, part] as const),
  );
  return packed(fields, budget, ([a], [b]) => a === b).map((group) => Object.fromEntries(group));
}
