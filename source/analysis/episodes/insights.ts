import {plural} from '../../base/text/format.js';
import {isSetback, sessionCount, type JudgedEpisode} from './episode-set.js';
import {ERROR_CAUSES, type CauseName} from './error-causes.js';
import {axisSpec, bucketLabel} from './factors.js';
import {type RetroFigures} from './retro-figures.js';
import {differsNotably, setbacks, shareText, THIN_BELOW, type Share} from './shares.js';
import {type TroubledCall} from './troubled-calls.js';

export type Insight = {
  readonly observation: string;
  readonly advice: string;
  readonly sessions: number;
  /** Seen in enough sessions to be more than single events. */
  readonly isPattern: boolean;
  readonly episodes: readonly JudgedEpisode[];
  /** The calls or hook runs that it speaks of, where it is about those and a transcript has them. */
  readonly calls: ReadonlyArray<TroubledCall & Pick<JudgedEpisode, 'sessionId' | 'project' | 'repository'>>;
};

type Found = Pick<Insight, 'observation' | 'advice' | 'episodes'> & {readonly topic?: string};
type Finder = (figures: RetroFigures) => Found[];

export const PATTERN_SESSIONS = 3;
const MOST_ACTIONS = 5;

const troubledBuckets: Finder = ({all, factors}) =>
  factors.flatMap(({axis, buckets}) => {
    const {subject = String, advice} = axisSpec(axis);
    const whole = setbacks(all);
    return buckets.flatMap((bucket) => {
      const own = setbacks(bucket);
      const rest = {count: whole.count - own.count, of: whole.of - own.of};
      const text = advice?.(bucket.name);
      if (!text || own.count / own.of < rest.count / rest.of || !differsNotably(own, rest)) return [];
      const observation =
        `${subject(bucketLabel(axis, bucket.name))}: ${shareText(own)} were corrected or interrupted, ` +
        `against ${shareText(rest)} others`;
      const episodes = bucket.episodes.filter(isSetback);
      // The turns of one bad session are not independent, and would pass the test by their number alone.
      return sessionCount(episodes) >= PATTERN_SESSIONS ? {observation, advice: text, episodes} : [];
    });
  });

const preventableErrors: Finder = ({all}) => {
  const byCause = new Map<CauseName, JudgedEpisode[]>();
  for (const episode of all.episodes) {
    for (const cause of episode.causes ?? []) byCause.getOrInsertComputed(cause, () => []).push(episode);
  }
  return [...byCause].map(([cause, times]) => ({
    observation: `${times.length === 1 ? 'Once' : `${times.length} times`}, ${ERROR_CAUSES[cause].what}`,
    advice: ERROR_CAUSES[cause].advice,
    episodes: [...new Set(times)],
    topic: cause,
  }));
};

const failingScripts: Finder = ({scripts}) =>
  scripts
    .filter(({errors}) => errors > 0)
    .map(({script, label, errors, observed, episodes}) => ({
      observation: `The hook ${label} failed in ${errors} of its ${plural(observed, 'observed run')}`,
      advice: `Fix or remove the hook ${label}: a hook that fails enforces nothing.`,
      episodes: episodes.filter((episode) =>
        episode.scripts!.some(([name, , , , failed]) => name === script && failed),
      ),
      topic: script,
    }));

function missedAdvice(skill: string, {count, of}: Share): string | undefined {
  if (count > 0) return `Make the description of ${skill} match how these tasks are asked for.`;
  return of < THIN_BELOW ? undefined : `Recommend ${skill} less widely: nothing went wrong without it.`;
}

const missedSkills: Finder = ({missed}) =>
  missed.flatMap((bucket) => {
    const share = setbacks(bucket);
    const advice = missedAdvice(bucket.name, share);
    const observation =
      `${bucket.name} was recommended for ${plural(bucket.episodes.length, 'turn')} that used no skill; ` +
      `${share.count} of the ${share.of} with a known outcome had a setback`;
    return advice ? {observation, advice, episodes: bucket.episodes} : [];
  });

const FINDERS = [troubledBuckets, failingScripts, preventableErrors, missedSkills];

/** What the figures may mean, those seen in most sessions first. */
export function insightsOf(figures: RetroFigures): Insight[] {
  return FINDERS.flatMap((find) => find(figures))
    .map(({topic, ...found}) => {
      const sessions = sessionCount(found.episodes);
      const calls = found.episodes.flatMap(({troubles = [], sessionId, project, repository}) =>
        troubles.filter((call) => call.topic === topic).map((call) => ({...call, sessionId, project, repository})),
      );
      return {...found, calls, sessions, isPattern: sessions >= PATTERN_SESSIONS};
    })
    .sort((a, b) => b.sessions - a.sessions || b.episodes.length - a.episodes.length);
}

/** What a retrospective opens with: the widest patterns, or single events where there is no pattern. */
export function actionsOf(insights: readonly Insight[]): Insight[] {
  const patterns = insights.filter(({isPattern}) => isPattern);
  return (patterns.length > 0 ? patterns : insights).slice(0, MOST_ACTIONS);
}

export const observationText = ({observation, sessions}: Insight): string =>
  `${observation} (${plural(sessions, 'session')}).`;
