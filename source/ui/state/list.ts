import {type Line} from '../line.js';

/** Items of one or more lines. Only those near the cursor are ever asked for, so length costs nothing. */
export type List = {
  readonly length: number;
  /** Never empty. */
  readonly linesAt: (index: number) => readonly Line[];
  readonly keyAt: (index: number) => string | undefined;
  /** Whether the cursor may rest on the item. */
  readonly isSelectable: (index: number) => boolean;
  /** Until the user places the cursor, it stays on the last line. */
  readonly followsEnd?: boolean;
  /** The cursor is one line of an item rather than all of it. */
  readonly movesByLine?: boolean;
};

type Spot = {readonly index: number; readonly line: number};

/** Where the user put the cursor. When the list changes, `key` finds its item again and `row` keeps it on the same row of the pane. */
export type Position = Spot & {readonly key?: string; readonly row?: number};

export type Viewport = {readonly list: List; readonly height: number; readonly position?: Position};

export type View = {readonly spots: readonly Spot[]; readonly cursor: Spot; readonly row: number};

export const EMPTY_LIST: List = {length: 0, linesAt: () => [[]], keyAt: () => undefined, isSelectable: () => false};

const MARGIN = 2;

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** Up to `count` lines after a spot, or before it when negative, nearest first. */
function walk(list: List, from: Spot, count: number): Spot[] {
  const spots: Spot[] = [];
  const step = Math.sign(count);
  for (let {index, line} = from; spots.length < Math.abs(count);) {
    line += step;
    if (line < 0 || line >= list.linesAt(index).length) {
      index += step;
      if (index < 0 || index >= list.length) break;
      line = step > 0 ? 0 : list.linesAt(index).length - 1;
    }
    spots.push({index, line});
  }
  return spots;
}

const foundKeys = new WeakMap<List, {readonly key: string; readonly index: number}>();

function indexOf(list: List, {key, index}: Position): number {
  const fallback = clamp(index, 0, list.length - 1);
  if (key === undefined || list.keyAt(fallback) === key) return fallback;
  if (foundKeys.get(list)?.key !== key) {
    let found = list.length - 1;
    while (found >= 0 && list.keyAt(found) !== key) found--;
    foundKeys.set(list, {key, index: found < 0 ? fallback : found});
  }
  return foundKeys.get(list)!.index;
}

const isSelectable = (list: List, {index, line}: Spot): boolean =>
  list.isSelectable(index) && (line === 0 || list.movesByLine === true);

const place = (list: List, spot: Spot, row?: number): Position => ({...spot, key: list.keyAt(spot.index), row});

export const positionAt = (list: List, index: number, row?: number): Position => place(list, {index, line: 0}, row);

/** The first or last selectable line, with that end of the list in view. */
export function edge({list, height}: Viewport, direction: 1 | -1): Position {
  const index = direction < 0 ? 0 : list.length - 1;
  const end = {index, line: direction < 0 ? 0 : list.linesAt(index).length - 1};
  const spot = [end, ...walk(list, end, -direction * (height - 1))].find((near) => isSelectable(list, near));
  return place(list, spot ?? end, direction < 0 ? height - 1 : 0);
}

/** What is on screen. The list must not be empty. */
export function viewOf(viewport: Viewport): View {
  const {list, height, position = edge(viewport, list.followsEnd ? 1 : -1)} = viewport;
  const index = indexOf(list, position);
  const cursor = {index, line: Math.min(position.line, list.linesAt(index).length - 1)};
  const above = walk(list, cursor, 1 - height);
  const below = walk(list, cursor, height - 1);
  const wanted = clamp(position.row ?? Math.floor(height / 3), 0, height - 1);
  const row = Math.min(above.length, Math.max(wanted, height - 1 - below.length));
  return {spots: [...above.slice(0, row).reverse(), cursor, ...below].slice(0, height), cursor, row};
}

/** Puts the cursor on a row of the pane, scrolling as needed to keep a margin round it. */
function placeWithMargin({list, height}: Viewport, spot: Spot, row: number): Position {
  const margin = Math.min(MARGIN, Math.floor((height - 1) / 2));
  const size = list.movesByLine ? 1 : list.linesAt(spot.index).length;
  return place(list, spot, clamp(row, margin, height - size - margin));
}

/** Scrolls by some lines. The cursor stays on its item for as long as that is on screen. */
export function scroll(viewport: Viewport, lines: number): Position {
  const {list} = viewport;
  const {spots, cursor, row} = viewOf(viewport);
  const added = walk(list, spots.at(lines > 0 ? -1 : 0)!, lines);
  const shift = Math.sign(lines) * added.length;
  if (row - shift >= 0 && row - shift < spots.length) return place(list, cursor, row - shift);
  const shown = lines > 0 ? [...spots, ...added].slice(shift) : [...added.reverse(), ...spots].slice(0, shift);
  const stop = shown[lines > 0 ? 'findIndex' : 'findLastIndex']((spot) => isSelectable(list, spot));
  return place(list, shown[Math.max(0, stop)]!, Math.max(0, stop));
}

/** Moves to the next selectable line. If none is within a screen, it scrolls by one line, so that no text is skipped. */
export function step(viewport: Viewport, direction: 1 | -1): Position {
  const {list, height} = viewport;
  const {cursor, row} = viewOf(viewport);
  const ahead = walk(list, cursor, direction > 0 ? height - row + MARGIN : -(row + 1 + MARGIN));
  const found = ahead.findIndex((spot) => isSelectable(list, spot));
  if (found < 0) return scroll(viewport, direction);
  const unscrolledRow = row + direction * (found + 1);
  const placed = placeWithMargin(viewport, ahead[found]!, unscrolledRow);
  const skipsText = Math.abs(unscrolledRow - placed.row!) > height;
  return skipsText ? scroll(viewport, direction) : placed;
}

/** Moves the cursor and the text together. */
export function movePage(viewport: Viewport, lines: number): Position {
  const {list} = viewport;
  const {spots, cursor, row} = viewOf(viewport);
  const direction = lines > 0 ? 1 : -1;
  const ahead = walk(list, cursor, lines);
  if (ahead.length < Math.abs(lines)) return edge(viewport, direction);
  const found = ahead.findLastIndex((spot) => isSelectable(list, spot));
  const isTextAhead = found < Math.abs(lines) / 2 - 1 || !spots.some((spot) => isSelectable(list, spot));
  return isTextAhead ? scroll(viewport, lines) : place(list, ahead[found]!, row);
}

/** Moves to an item, without scrolling when it is on screen already. */
export function goTo(viewport: Viewport, index: number, line = 0): Position {
  const row = viewOf(viewport).spots.findIndex((spot) => spot.index === index && spot.line === line);
  return row < 0 ? place(viewport.list, {index, line}) : placeWithMargin(viewport, {index, line}, row);
}

/** Absent where that row of the pane cannot be selected. */
export function positionAtRow(viewport: Viewport, row: number): Position | undefined {
  const {list} = viewport;
  const spot = viewOf(viewport).spots[row];
  if (!spot || !list.isSelectable(spot.index)) return undefined;
  return list.movesByLine ? place(list, spot, row) : positionAt(list, spot.index, row - spot.line);
}

/** Places the cursor where it is, so that it no longer follows the list's end. */
export function pin(viewport: Viewport): Position {
  const {cursor, row} = viewOf(viewport);
  return place(viewport.list, cursor, row);
}
