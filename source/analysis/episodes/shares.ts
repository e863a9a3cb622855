import {type Outcome} from './episode.js';

export type OutcomeCounts = Partial<Record<Outcome, number>>;
type Counted = {readonly episodes: readonly unknown[]; readonly outcomes: OutcomeCounts};

export type Share = {readonly count: number; readonly of: number};

/** A smaller sample is marked thin, and nothing is concluded from it. */
export const THIN_BELOW = 10;

/** Turns that were corrected or interrupted, of those whose outcome is known. */
export const setbacks = ({episodes, outcomes: {rework = 0, partial = 0, unknown = 0}}: Counted): Share => ({
  count: rework + partial,
  of: episodes.length - unknown,
});

export const percent = ({count, of}: Share): string => (of > 0 ? `${Math.round((100 * count) / of)}%` : '-');

/** With the sample size, as `25% of 40`. */
export const shareText = (share: Share): string => (share.of > 0 ? `${percent(share)} of ${share.of}` : '-');

// Stricter than the usual 1.96, because a retrospective compares dozens of buckets.
export const NOTABLE_Z = 2.58;

/** Whether two shares, neither of them thin, differ by more than chance would explain (a two-proportion z-test). */
export function differsNotably(a: Share, b: Share): boolean {
  if (Math.min(a.of, b.of) < THIN_BELOW) return false;
  const pooled = (a.count + b.count) / (a.of + b.of);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / a.of + 1 / b.of));
  return Math.abs(a.count / a.of - b.count / b.of) > NOTABLE_Z * error;
}
