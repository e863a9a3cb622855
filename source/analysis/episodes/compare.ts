import {sumOf} from '../../base/collections.js';
import {formatCost, formatDuration} from '../../base/text/format.js';
import {isAnalysed, isSetback, type JudgedEpisode} from './episode-set.js';
import {bucketOf, type Bucket} from './factors.js';
import {NOTABLE_Z, shareText, THIN_BELOW} from './shares.js';

type Episodes = readonly JudgedEpisode[];

export function splitAt(episodes: Episodes, at: number): [JudgedEpisode[], JudgedEpisode[]] {
  const isBefore = ({startedAt = 0}: JudgedEpisode): boolean => startedAt < at;
  return [episodes.filter(isBefore), episodes.filter((episode) => !isBefore(episode))];
}

export function beforeAndAfter({name, episodes}: Bucket, at: number): [Bucket, Bucket] {
  const [before, after] = splitAt(episodes, at);
  return [bucketOf(name, before), bucketOf(name, after)];
}

type Measure = {
  readonly title: string;
  /** Absent for a turn of which it is not known. */
  readonly valueOf: (episode: JudgedEpisode) => number | undefined;
  readonly format: (mean: number, turns: Episodes) => string;
  /** What a fall and a rise are called. */
  readonly verdicts?: readonly [string, string];
};

const fromTranscript = ({origin}: JudgedEpisode, value = 0): number | undefined =>
  origin === 'file' ? undefined : value;

export const MEASURES = {
  setbacks: {
    title: 'Setbacks',
    valueOf: (episode) => (episode.outcome === 'unknown' ? undefined : Number(isSetback(episode))),
    format: (mean, {length}) => shareText({count: mean * length, of: length}),
    verdicts: ['better', 'worse'],
  },
  hookMs: {
    title: 'Hook time a turn',
    valueOf: (episode) => fromTranscript(episode, episode.hookMs),
    format: formatDuration,
  },
  blocks: {
    title: 'Blocks a turn',
    valueOf: (episode) => fromTranscript(episode, episode.blocks),
    format: (mean) => mean.toFixed(2),
  },
  costUsd: {
    title: 'Cost a turn',
    valueOf: ({costUsd}) => costUsd,
    format: (costUsd, turns) => formatCost({costUsd, isPartial: turns.some(({isCostPartial}) => isCostPartial)}),
  },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;

/** One side of a comparison: the turns whose value is known, and their mean. */
export type Side = {readonly turns: Episodes; readonly mean: number | null; readonly text: string};
export type Change = {
  readonly name: MeasureName;
  readonly before: Side;
  readonly after: Side;
  readonly verdict: string;
};

function sideOf(episodes: Episodes, {valueOf, format}: Measure): Side & {readonly squaredError: number} {
  const turns = episodes.filter((episode) => isAnalysed(episode) && valueOf(episode) !== undefined);
  if (turns.length === 0) return {turns, mean: null, text: '-', squaredError: 0};
  const mean = sumOf(turns, (episode) => valueOf(episode)!) / turns.length;
  const variance = sumOf(turns, (episode) => (valueOf(episode)! - mean) ** 2) / Math.max(1, turns.length - 1);
  return {turns, mean, text: format(mean, turns), squaredError: variance / turns.length};
}

/** How a measure moved. A move counts only where it is more than chance would explain (Welch's test). */
export function changeOf(name: MeasureName, episodes: Episodes, at: number): Change {
  const measure: Measure = MEASURES[name];
  const [earlier, later] = splitAt(episodes, at);
  const [before, after] = [sideOf(earlier, measure), sideOf(later, measure)];
  const [fall, rise] = measure.verdicts ?? ['lower', 'higher'];
  const move = (after.mean ?? 0) - (before.mean ?? 0);
  // The small constant keeps rounding from passing for a move when every turn has the same value.
  const isClear = Math.abs(move) > NOTABLE_Z * Math.sqrt(before.squaredError + after.squaredError) + 1e-9;
  const isThin = Math.min(before.turns.length, after.turns.length) < THIN_BELOW;
  return {
    name,
    before,
    after,
    verdict: isThin ? 'too few to judge' : isClear ? (move < 0 ? fall : rise) : 'no clear change',
  };
}

export const changesAt = (episodes: Episodes, at: number): Change[] =>
  (Object.keys(MEASURES) as MeasureName[]).map((name) => changeOf(name, episodes, at));

export const changeText = ({name, before, after, verdict}: Change): string =>
  `${MEASURES[name].title}: before ${before.text}, after ${after.text}: ${verdict}.`;
