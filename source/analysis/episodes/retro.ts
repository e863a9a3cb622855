import {isoTime} from '../../base/time.js';
import {scriptStem} from '../../session/hooks/script-name.js';
import {isAnalysed, isMissed, type EpisodeSet, type JudgedEpisode} from './episode-set.js';
import {tally} from './episode.js';
import {bucketOf, bucketsBy, factorsOf, type Bucket} from './factors.js';
import {insightsOf, type Insight} from './insights.js';
import {labelOfScript} from './labels.js';
import {type RetroFigures, type ScriptFigures} from './retro-figures.js';
import {type OutcomeCounts} from './shares.js';

const DISCIPLINE_NAMES = 'skill-discipline economy-mode subagent-prefix subagent-prompt-prefix claude-md-guard'.split(
  ' ',
);

export type Retro = RetroFigures & {readonly insights: readonly Insight[]};

export const TOP_SCRIPTS = 10;
const LATEST_CALLS = 10;

/** An inline hook has no file name. Other writers call it `inline:NAME-HASH`, and ours is known by its words. */
function isNamed(script: string, label: string, name: string): boolean {
  if (!script.startsWith('inline:')) return scriptStem(script) === scriptStem(name);
  return [script.replace(/-[\da-f]{4,}$/, ''), ...label.split(/[\s'"]+/)].some(
    (word) => scriptStem(word) === scriptStem(name),
  );
}

export function scriptFigures(
  episodes: readonly JudgedEpisode[],
  disciplineNames: readonly string[] = [],
): ScriptFigures[] {
  const scripts = new Map<string, ScriptFigures>();
  for (const episode of episodes) {
    for (const [script, observed, inferred, blocks, errors] of episode.scripts ?? []) {
      const figures = scripts.getOrInsertComputed(script, () => {
        const label = labelOfScript(script, episode);
        const enforcesDiscipline = disciplineNames.some((name) => isNamed(script, label, name));
        return {script, label, observed: 0, inferred: 0, blocks: 0, errors: 0, enforcesDiscipline, episodes: []};
      });
      figures.observed += observed;
      figures.inferred += inferred;
      figures.blocks += blocks;
      figures.errors += errors;
      figures.enforcesDiscipline ||= blocks > 0;
      figures.episodes.push(episode);
    }
  }
  return [...scripts.values()].sort((a, b) => b.observed + b.inferred - a.observed - a.inferred);
}

export function retroOf(set: Omit<EpisodeSet, 'warnings'>, discipline: readonly string[] = DISCIPLINE_NAMES): Retro {
  const episodes = set.episodes.filter(isAnalysed);
  const figures = {
    all: bucketOf('all', episodes),
    v1Skipped: set.episodes.length - episodes.length,
    observerErrors: set.observerErrors,
    factors: factorsOf(episodes),
    scripts: scriptFigures(episodes, discipline),
    missed: bucketsBy(episodes.filter(isMissed), ({recommended}) => recommended),
    suggested: bucketsBy(episodes, ({suggested}) => suggested),
  };
  return {...figures, insights: insightsOf(figures)};
}

const byName = <Value>(buckets: readonly Bucket[], valueOf: (bucket: Bucket) => Value): Record<string, Value> =>
  Object.fromEntries(buckets.map((bucket) => [bucket.name, valueOf(bucket)]));

export const missedEpisodes = ({all}: Retro): JudgedEpisode[] => all.episodes.filter(isMissed);

export type RetroJson = {
  readonly episodeCount: number;
  readonly v1SkippedCount: number;
  readonly observerErrorCount: number;
  readonly outcomes: OutcomeCounts;
  /** How many outcomes rest on each kind of evidence. */
  readonly evidence: Record<string, number>;
  readonly factorMatrix: Record<string, Record<string, OutcomeCounts>>;
  readonly missedActivations: {
    readonly total: number;
    readonly totalMissed: number;
    readonly byNode: Record<string, number>;
    readonly byClassification: Record<string, number>;
    readonly episodes: object[];
  };
  readonly routerSuggestions: Record<string, number>;
  readonly hookScripts: Array<Omit<ScriptFigures, 'episodes'> & {readonly episodes: number}>;
  readonly interpretation: Array<
    Omit<Insight, 'episodes' | 'calls'> & {readonly episodes: number; readonly calls: object[]}
  >;
};

export function retroJson(retro: Retro): RetroJson {
  const missed = missedEpisodes(retro);
  const size = ({episodes}: Pick<Bucket, 'episodes'>): number => episodes.length;
  return {
    episodeCount: size(retro.all),
    v1SkippedCount: retro.v1Skipped,
    observerErrorCount: retro.observerErrors,
    outcomes: retro.all.outcomes,
    evidence: tally(retro.all.episodes.map(({evidence}) => evidence)),
    factorMatrix: Object.fromEntries(
      retro.factors.map(({axis, buckets}) => [axis, byName(buckets, ({outcomes}) => outcomes)]),
    ),
    missedActivations: {
      total: missed.length,
      totalMissed: missed.length,
      byNode: byName(retro.missed, size),
      byClassification: tally(missed.map(({taskClass}) => taskClass)),
      episodes: missed.map(({sessionId, startedAt, taskClass, recommended, outcome, source}) => ({
        task_id: sessionId,
        started_at: isoTime(startedAt),
        task_classification: taskClass,
        recommended_node: recommended,
        inferred_outcome: outcome,
        source,
      })),
    },
    routerSuggestions: byName(retro.suggested, size),
    hookScripts: retro.scripts.map((script) => ({...script, episodes: size(script)})),
    interpretation: retro.insights.map((insight) => ({
      ...insight,
      episodes: size(insight),
      calls: insight.calls.slice(-LATEST_CALLS).map(({sessionId, agentId, source}) => ({sessionId, agentId, source})),
    })),
  };
}
