import {type JudgedEpisode} from './episode-set.js';
import {bucketOf, type Bucket} from './factors.js';
import {differsNotably, setbacks, shareText, THIN_BELOW} from './shares.js';

export function splitAt(episodes: readonly JudgedEpisode[], at: number): [JudgedEpisode[], JudgedEpisode[]] {
  const isBefore = ({startedAt = 0}: JudgedEpisode): boolean => startedAt < at;
  return [episodes.filter(isBefore), episodes.filter((episode) => !isBefore(episode))];
}

export function beforeAndAfter({name, episodes}: Bucket, at: number): [Bucket, Bucket] {
  const [before, after] = splitAt(episodes, at);
  return [bucketOf(name, before), bucketOf(name, after)];
}

/** How the share of corrected or interrupted turns moved. */
export function changeOf(before: Bucket, after: Bucket): 'thin' | 'no clear change' | 'better' | 'worse' {
  const [old, now] = [setbacks(before), setbacks(after)];
  if (Math.min(old.of, now.of) < THIN_BELOW) return 'thin';
  if (!differsNotably(old, now)) return 'no clear change';
  return now.count / now.of < old.count / old.of ? 'better' : 'worse';
}

export function verdictOf(all: Bucket, at: number): string {
  const [before, after] = beforeAndAfter(all, at);
  const change = changeOf(before, after);
  const [old, now] = [before, after].map((side) => shareText(setbacks(side)));
  return `Corrected or interrupted: before ${old}, after ${now}: ${change === 'thin' ? 'too few to judge' : change}.`;
}
