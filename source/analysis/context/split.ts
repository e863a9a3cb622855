import {REPLIES, type Piece} from './pieces.js';

const CHARACTERS_PER_TOKEN = 4;
/** The wrapping of a message or a call. */
const FRAME_TOKENS = 12;
const IMAGE_TOKENS = 1500;
/** Text can take this many times its estimate, as numbers and dense code do. Growth beyond that has another cause. */
const DENSEST = 2.5;
/** How far above its estimate a piece is put when something unnamed grew beside it. */
const USUAL = 1.25;
const SAMPLE = 256;

/** Line breaks, quotes and letters outside ASCII take more tokens than their length says. A sample is enough. */
function density(text: string): number {
  const start = (text.length - SAMPLE) >> 1;
  let extra = 0;
  for (let index = start; index < start + SAMPLE; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7e) extra += 2;
    else if (code < 0x20 || code === 0x22 || code === 0x5c) extra++;
  }
  return 1 + extra / SAMPLE;
}

export function estimateOf({text}: Piece): number {
  if (text.length > SAMPLE * 6) return (text.length * density(text)) / CHARACTERS_PER_TOKEN + FRAME_TOKENS;
  return text.length / CHARACTERS_PER_TOKEN + FRAME_TOKENS + (text.includes('[image') ? IMAGE_TOKENS : 0);
}

type Growth = {
  /** The context's tokens before and after. */
  readonly before: number;
  readonly size: number;
  /** The output count of the response among the pieces. It includes thinking that the log does not show. */
  readonly output: number;
  /** The growth is known to hold more than the pieces. */
  readonly hasUnnamed: boolean;
};

/** Each piece's tokens. They add up to the growth, unless the pieces are too small or too large to explain it. */
export function splitGrowth(pieces: readonly Piece[], {before, size, output, hasUnnamed}: Growth): number[] {
  const shares = pieces.map(estimateOf);
  let [all, reply] = [0, 0];
  for (let index = 0; index < shares.length; index++) {
    all += shares[index]!;
    if (pieces[index]!.name === REPLIES) reply += shares[index]!;
  }
  const growth = size - before;
  const exact = reply > 0 && output >= reply && output + (all - reply) / 2 <= growth ? output : 0;
  const estimate = exact > 0 ? all - reply : all;
  let rest = growth - exact;
  if (hasUnnamed && rest > estimate) rest = estimate;
  else if (rest > estimate * DENSEST) rest = estimate * USUAL;
  // Something older has left the context, so the growth says nothing about these.
  else if (rest < estimate / 2) rest = Math.min(estimate, size);
  // Rounding the running sum gives whole numbers that still add up.
  let [sum, given] = [0, 0];
  for (let index = 0; index < shares.length; index++) {
    sum += shares[index]! * (exact > 0 && pieces[index]!.name === REPLIES ? exact / reply : rest / estimate);
    shares[index] = Math.round(sum) - given;
    given += shares[index]!;
  }
  return shares;
}
