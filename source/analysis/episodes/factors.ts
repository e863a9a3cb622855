import {groupBy} from '../../base/collections.js';
import {type JudgedEpisode} from './episode-set.js';
import {DIRECT} from '../../session/episode-lines.js';
import {type Outcome} from './episode.js';

type Axis = {
  readonly title: string;
  /** An episode with no bucket is left out of the axis. */
  readonly bucket: (episode: JudgedEpisode) => string | undefined;
  /** Without one, the largest bucket comes first. */
  readonly order?: readonly string[];
  /** What to try when one of its buckets goes badly. Axes that mostly restate the outcome have none. */
  readonly advice?: string;
};

/** Buckets of a count: `labels` has one more entry than `cuts`, and a cut opens its bucket. */
function ranges(
  countOf: (episode: JudgedEpisode) => number | undefined,
  cuts: readonly number[],
  labels: readonly string[],
): Pick<Axis, 'bucket' | 'order'> {
  const bucket = (episode: JudgedEpisode): string => {
    const count = countOf(episode);
    return count === undefined ? 'unknown' : labels[cuts.findLastIndex((cut) => count >= cut) + 1]!;
  };
  return {bucket, order: [...labels, 'unknown']};
}

const yesOrNo = (isSo: (episode: JudgedEpisode) => boolean | undefined): Pick<Axis, 'bucket' | 'order'> => ({
  bucket: (episode) => String(isSo(episode) ?? false),
  order: ['false', 'true'],
});

const AXES = {
  recommended_node_for_direct: {
    title: 'Recommended node, when direct',
    bucket: ({node, recommended}) => (node === DIRECT && recommended) || 'none',
    advice: 'Try that node on the next such task.',
  },
  node_chosen: {
    title: 'Node chosen',
    bucket: ({node}) => node,
    advice: 'Read what was corrected, and revise the skill.',
  },
  task_classification: {
    title: 'Class',
    bucket: ({taskClass}) => taskClass,
    advice: 'Read what was corrected: a skill or a checklist for this class may prevent it.',
  },
  model: {title: 'Model', bucket: ({model}) => model ?? 'unknown'},
  post_compaction: {
    title: 'After a compaction',
    ...yesOrNo(({isCompacted}) => isCompacted),
    advice: 'Try a fresh session with a written plan in place of a compaction.',
  },
  session_turn: {
    title: 'Session turn',
    ...ranges(({turn}) => turn, [2, 6, 16], ['1', '2-5', '6-15', '16+']),
    advice: 'Compare what the prompts at this stage of a session leave unsaid.',
  },
  parallel_session: {
    title: 'Parallel session',
    ...yesOrNo(({isParallel}) => isParallel),
    advice: 'Give each session a worktree of its own.',
  },
  task_size: {
    title: 'Tool calls',
    ...ranges(({calls}) => calls, [20, 60], ['small', 'medium', 'large']),
    advice: 'Agree on a plan first, or ask for a review before the turn ends.',
  },
  errors: {title: 'Tool errors', ...ranges(({errors}) => errors ?? 0, [1, 3], ['0', '1-2', '3+'])},
  retries: {title: 'Retries', ...ranges(({retries}) => retries ?? 0, [1, 3], ['0', '1-2', '3+'])},
  subagent_use: {
    title: 'Subagent used',
    ...yesOrNo(({usesAgents}) => usesAgents),
    advice: "Read the subagents' tasks for context that they were not given.",
  },
  mcp_use: {title: 'MCP used', ...yesOrNo(({usesMcp}) => usesMcp), advice: 'See which tools fail, under skills.'},
  prompt_signal: {
    title: 'Prompt signal',
    bucket: ({signal}) => signal ?? 'unknown',
    advice: 'Restate the whole goal when a turn opens this way.',
  },
  decision_provenance: {title: 'Provenance', bucket: ({provenance}) => provenance},
  economy_level: {
    title: 'Economy level',
    bucket: ({economy}) => economy,
    advice: 'Weigh what this level saves against the rework.',
  },
} satisfies Record<string, Axis>;

export type AxisName = keyof typeof AXES;
export const axisSpec = (name: AxisName): Axis => AXES[name];

const SIZE_LABELS = new Map(Object.entries({small: 'under 20', medium: '20-59', large: '60+'}));
const FLAG_LABELS = new Map(Object.entries({true: 'yes', false: 'no'}));

export const bucketLabel = (axis: AxisName, bucket: string): string =>
  (axis === 'task_size' ? SIZE_LABELS : FLAG_LABELS).get(bucket) ?? bucket;

export type OutcomeCounts = Partial<Record<Outcome, number>>;
export type Bucket = {
  readonly name: string;
  readonly episodes: readonly JudgedEpisode[];
  readonly outcomes: OutcomeCounts;
};
export type Factor = {readonly axis: AxisName; readonly buckets: readonly Bucket[]};

export function bucketOf(name: string, episodes: readonly JudgedEpisode[]): Bucket {
  const outcomes: OutcomeCounts = {};
  for (const {outcome} of episodes) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  return {name, episodes, outcomes};
}

/** The largest first. */
export const bucketsBy = (episodes: readonly JudgedEpisode[], nameOf: Axis['bucket']): Bucket[] =>
  [...groupBy(episodes, nameOf)]
    .flatMap(([name, own]) => (name === undefined ? [] : bucketOf(name, own)))
    .sort((a, b) => b.episodes.length - a.episodes.length);

export function factorsOf(episodes: readonly JudgedEpisode[]): Factor[] {
  return (Object.keys(AXES) as AxisName[]).flatMap((axis) => {
    const {bucket, order = []} = axisSpec(axis);
    const buckets = bucketsBy(episodes, bucket).sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
    return buckets.length > 0 ? {axis, buckets} : [];
  });
}
