import {getOrAdd, sumOf} from '../../base/collections.js';
import {plural} from '../../base/text/format.js';
import {type JudgedEpisode} from './episode-set.js';
import {ERROR_CAUSES, type CauseName} from './error-causes.js';
import {axisSpec, bucketLabel} from './factors.js';
import {type Retro} from './retro.js';
import {differsNotably, setbacks, shareText} from './shares.js';

export type Insight = {
  readonly observation: string;
  readonly advice: string;
  readonly sessions: number;
  /** Seen in enough sessions to be more than single events. */
  readonly isPattern: boolean;
  readonly episodes: readonly JudgedEpisode[];
};

type Figures = Omit<Retro, 'insights'>;
type Finder = (figures: Figures) => Array<Omit<Insight, 'sessions' | 'isPattern'>>;

export const PATTERN_SESSIONS = 3;

const isSetback = ({outcome}: JudgedEpisode): boolean => outcome === 'rework' || outcome === 'partial';

const troubledBuckets: Finder = ({all, factors}) =>
  factors.flatMap(({axis, buckets}) => {
    const {title, advice} = axisSpec(axis);
    const whole = setbacks(all);
    return buckets.flatMap((bucket) => {
      const own = setbacks(bucket);
      const rest = {count: whole.count - own.count, of: whole.of - own.of};
      if (!advice || own.count / own.of < rest.count / rest.of || !differsNotably(own, rest)) return [];
      const observation =
        `${title} "${bucketLabel(axis, bucket.name)}": ${shareText(own)} turns were corrected or interrupted, ` +
        `against ${shareText(rest)} others`;
      return {observation, advice, episodes: bucket.episodes.filter(isSetback)};
    });
  });

const preventableErrors: Finder = ({all}) => {
  const byCause = new Map<CauseName, JudgedEpisode[]>();
  for (const episode of all.episodes) {
    for (const cause of episode.causes ?? []) getOrAdd(byCause, cause, () => []).push(episode);
  }
  return [...byCause].map(([cause, times]) => ({
    observation: `${times.length === 1 ? 'Once' : `${times.length} times`}, ${ERROR_CAUSES[cause].what}`,
    advice: ERROR_CAUSES[cause].advice,
    episodes: [...new Set(times)],
  }));
};

const failingScripts: Finder = ({scripts}) =>
  scripts
    .filter(({errors}) => errors > 0)
    .map(({script, label, errors, observed, episodes}) => ({
      observation: `The hook ${label} failed in ${errors} of its ${plural(observed, 'observed run')}`,
      advice: 'A hook that fails enforces nothing: read its errors in the hooks view.',
      episodes: episodes.filter((episode) => sumOf(episode.scripts!, (runs) => (runs[0] === script ? runs[4] : 0)) > 0),
    }));

const missedNodes: Finder = ({missed}) =>
  missed.map((bucket) => ({
    observation:
      `${bucket.name} was recommended for ${plural(bucket.episodes.length, 'turn')} that used no skill, ` +
      `${setbacks(bucket).count} of them corrected or interrupted`,
    advice:
      setbacks(bucket).count > 0
        ? 'Make its description match how these tasks are asked for.'
        : 'Nothing went wrong without it, so the map may recommend it too widely.',
    episodes: bucket.episodes,
  }));

const FINDERS = [troubledBuckets, failingScripts, preventableErrors, missedNodes];

/** What the figures may mean, those seen in most sessions first. */
export function insightsOf(figures: Figures): Insight[] {
  return FINDERS.flatMap((find) => find(figures))
    .map((found) => {
      const sessions = new Set(found.episodes.map(({sessionId}) => sessionId)).size;
      return {...found, sessions, isPattern: sessions >= PATTERN_SESSIONS};
    })
    .sort((a, b) => b.sessions - a.sessions);
}

export const insightText = ({observation, sessions, advice}: Insight): string =>
  `${observation} (${plural(sessions, 'session')}). ${advice}`;
