import {sumOf} from '../../base/collections.js';
import {REPLIES, type Piece} from './pieces.js';

const CHARACTERS_PER_TOKEN = 4;
/** The wrapping of a message or a call. */
const FRAME_TOKENS = 12;
const IMAGE_TOKENS = 1500;
/** Text can take this many times its estimate, as numbers and dense code do. Growth beyond that has another cause. */
const DENSEST = 2.5;
/** How far above its estimate a piece is put when something unnamed grew beside it. */
const USUAL = 1.25;
const SAMPLE = 400;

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

function estimateOf({text}: Piece): number {
  if (text.length > SAMPLE * 4) return (text.length * density(text)) / CHARACTERS_PER_TOKEN + FRAME_TOKENS;
  return text.length / CHARACTERS_PER_TOKEN + FRAME_TOKENS + (text.includes('[image') ? IMAGE_TOKENS : 0);
}

/** Whole numbers in the proportions of `weights` that add up to `total`. */
export function apportion(total: number, weights: readonly number[]): number[] {
  const whole = sumOf(weights, Number);
  let [passed, given] = [0, 0];
  return weights.map((weight) => {
    passed += weight;
    const share = whole > 0 ? Math.round((total * passed) / whole) - given : 0;
    given += share;
    return share;
  });
}

type Growth = {
  readonly tokens: number;
  /** The output count of the response among the pieces. It includes thinking that the log does not show. */
  readonly output: number;
  /** The growth is known to hold more than the pieces. */
  readonly hasUnnamed: boolean;
};

/** Each piece's tokens. They add up to the growth, unless the pieces are too small or too large to explain it. */
export function splitGrowth(pieces: readonly Piece[], {tokens, output, hasUnnamed}: Growth): number[] {
  const estimates = pieces.map(estimateOf);
  const ofReplies = estimates.map((estimate, index) => (pieces[index]!.name === REPLIES ? estimate : 0));
  const [all, reply] = [sumOf(estimates, Number), sumOf(ofReplies, Number)];
  const isReplyKnown = reply > 0 && output >= reply && output + (all - reply) / 2 <= tokens;
  const exact = isReplyKnown ? output : 0;
  const weights = isReplyKnown ? estimates.map((estimate, index) => estimate - ofReplies[index]!) : estimates;
  const estimate = sumOf(weights, Number);
  let rest = tokens - exact;
  if (hasUnnamed && rest > estimate) rest = estimate;
  else if (rest > estimate * DENSEST) rest = estimate * USUAL;
  // Something older has left the context, so the growth says nothing about these.
  else if (rest < estimate / 2) rest = estimate;
  const shares = apportion(Math.round(rest), weights);
  return isReplyKnown ? apportion(exact, ofReplies).map((share, index) => share + shares[index]!) : shares;
}
