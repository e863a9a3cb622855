import {earliestFirst, firstIndexWhere} from '../base/collections.js';
import {type Charge} from '../formats/charge.js';
import {covers, type ClientTotal} from './client-totals.js';
import {type Usage} from './usage.js';

/** The stretch of a session that one total closes. */
export type Run = {
  readonly total: ClientTotal;
  /** What the count stood at when the run began, and its running time then. */
  readonly before: readonly Charge[];
  readonly ranBeforeMs?: number;
  readonly next?: ClientTotal;
};

export type SplitRun = {
  readonly held: readonly Usage[];
  /** Made by a process that was killed, and so wrote no total. */
  readonly crashed: readonly Usage[];
  /** Made after the total was written, and held by the next. */
  readonly later: readonly Usage[];
};

const plus = (charges: readonly Charge[], usage: readonly Usage[]): Charge[] => [
  ...charges,
  ...usage.flatMap((item) => item.charges),
];

/** The longest start of `usage` for which `total` has room beside `taken`. */
function startThatFits(usage: readonly Usage[], total: readonly Charge[], taken: readonly Charge[]): Usage[] {
  const overflows = (last: number): boolean => !covers(total, plus(taken, usage.slice(0, last + 1)));
  return usage.slice(0, firstIndexWhere([...usage.keys()], overflows));
}

/** Those of `usage` that no killed process made. Responses older than the run's running time show that there was one. */
function survivors(usage: readonly Usage[], run: Run): readonly Usage[] {
  const {total, before} = run;
  const {charges, at, runningMs, opening, isForked} = total;
  const ranBeforeMs = opening?.runningMs ?? run.ranBeforeMs;
  if (at === undefined || runningMs === undefined || ranBeforeMs === undefined) return usage;
  const recent = usage.filter((item) => (item.at ?? at) >= at - (runningMs - ranBeforeMs));
  if (recent.length === usage.length) return usage;
  // That is only the earliest start: the running time includes idle time, and that of an opening total with no tokens.
  const last = startThatFits(recent.toReversed(), charges, before);
  // The count was taken up from a total that can hold the first responses. They must not return as a remainder.
  const takenUp = opening?.charges ?? (isForked && before.length === 0 ? charges : []);
  const first = startThatFits(usage.slice(0, usage.length - last.length), takenUp, before);
  return [...startThatFits(first, charges, plus(before, last)), ...last];
}

/** Sorts the responses that were logged before a total by whether it holds them. */
export function splitRun(usage: readonly Usage[], run: Run): SplitRun {
  const {total, before, next} = run;
  const fits = (items: readonly Usage[]): boolean => covers(total.charges, plus(before, items));
  if (fits(usage)) return {held: usage, crashed: [], later: []};
  // A total has no time, so a subagent's response after the main thread's last can be on either side of it.
  const isLate = ({agent, at = 0}: Usage): boolean => agent !== undefined && at > (total.at ?? 0);
  const inOrder = usage.toSorted(earliestFirst);
  const [early, late] = [inOrder.filter((item) => !isLate(item)), inOrder.filter(isLate)];
  const kept = fits(early) ? early : survivors(early, run);
  const excess = late.slice(startThatFits(late, total.charges, plus(before, kept)).length);
  const later = next && fits(kept) && covers(next.charges, plus(total.charges, excess)) ? excess : [];
  const held = new Set([...kept, ...late.slice(0, late.length - later.length)]);
  return {held: usage.filter((item) => held.has(item)), crashed: early.filter((item) => !held.has(item)), later};
}
