import {type JudgedEpisode} from './episode-set.js';
import {DIRECT} from '../../session/episode-lines.js';
import {type Outcome} from './episode.js';
import {evidenceText} from './evidence.js';
import {setbacks, THIN_BELOW, type OutcomeCounts} from './shares.js';

type Axis = {
  readonly title: string;
  /** An episode with no bucket is left out of the axis. */
  readonly bucket: (episode: JudgedEpisode) => string | undefined;
  /** Without one, the largest bucket comes first. */
  readonly order?: readonly string[];
  /** What to try when this bucket goes badly. There is none where the axis mostly restates the outcome. */
  readonly advice?: (bucket: string) => string | undefined;
  /** Names a bucket's turns at the start of a sentence, given its label. */
  readonly subject?: (label: string) => string;
  /** What people are shown for a bucket, where its name in JSON is not plain. */
  readonly labels?: Readonly<Record<string, string>>;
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

const yesOrNo = (isSo: (episode: JudgedEpisode) => boolean | undefined, advice: string): Omit<Axis, 'title'> => ({
  bucket: (episode) => String(isSo(episode) ?? false),
  order: ['false', 'true'],
  labels: {true: 'yes', false: 'no'},
  advice: (bucket) => (bucket === 'true' ? advice : undefined),
});

const AXES = {
  task_classification: {
    title: 'Class',
    subject: (name) => `Turns of the class ${name}`,
    bucket: ({taskClass}) => taskClass,
    advice: (name) => `Read what was corrected in ${name} turns, and put what recurs in a skill or a checklist.`,
  },
  node_chosen: {
    title: 'Skill',
    subject: (name) => `Turns that used ${name}`,
    bucket: ({node}) => node,
    labels: {[DIRECT]: 'no skill'},
    advice: (name) => (name === DIRECT ? undefined : `Read what was corrected, and revise the skill ${name}.`),
  },
  recommended_node_for_direct: {
    title: 'Recommended but not used',
    subject: (name) => `Turns that went without ${name}`,
    // Schema 2 recorded no recommendation.
    bucket: ({node, recommended, version}) => (node === DIRECT && version >= 3 && recommended) || 'none',
    advice: (name) => (name === 'none' ? undefined : `Try ${name} on the next such task.`),
  },
  model: {title: 'Model', bucket: ({model}) => model ?? 'unknown'},
  post_compaction: {
    title: 'After a compaction',
    subject: () => 'Turns after a compaction',
    ...yesOrNo(({isCompacted}) => isCompacted, 'Try a fresh session with a written plan in place of a compaction.'),
  },
  session_turn: {
    title: 'Turn number',
    subject: (name) => (name === '1' ? 'First turns' : 'Turns from the 16th on'),
    ...ranges(({turn}) => turn, [2, 6, 16], ['1', '2-5', '6-15', '16+']),
    advice: (name) => ({1: 'Say more of the goal in the first prompt.', '16+': 'Start a fresh session sooner.'})[name],
  },
  parallel_session: {
    title: 'Beside another session',
    subject: () => 'Turns that ran beside another session',
    ...yesOrNo(({isParallel}) => isParallel, 'Give each session a worktree of its own.'),
  },
  task_size: {
    title: 'Tool calls',
    subject: (name) => `Turns of ${name} calls`,
    ...ranges(({calls}) => calls, [20, 60], ['small', 'medium', 'large']),
    labels: {small: 'under 20', medium: '20-59', large: '60+'},
    advice: (name) =>
      name === 'small' ? undefined : 'Agree on a plan before a long turn, or ask for a review before it ends.',
  },
  errors: {title: 'Tool errors', ...ranges(({errors}) => errors ?? 0, [1, 3], ['0', '1-2', '3+'])},
  retries: {title: 'Retries', ...ranges(({retries}) => retries ?? 0, [1, 3], ['0', '1-2', '3+'])},
  subagent_use: {
    title: 'Subagent used',
    subject: () => 'Turns with subagents',
    ...yesOrNo(({usesAgents}) => usesAgents, "Read the subagents' tasks for context that they were not given."),
  },
  mcp_use: {
    title: 'MCP used',
    subject: () => 'Turns that used MCP',
    ...yesOrNo(({usesMcp}) => usesMcp, 'See which MCP tools fail, under skills.'),
  },
  prompt_signal: {
    title: 'The turn opened with',
    subject: (name) => `Turns that began with ${name}`,
    bucket: ({signal}) => signal ?? 'unknown',
    labels: {
      new_task: 'a new task',
      correction: 'a correction',
      approval: 'an approval',
      continuation: '"go on"',
      neutral: 'a remark',
    },
    advice: (name) =>
      name === 'correction' ? 'After one correction, restate the whole goal or start afresh.' : undefined,
  },
  decision_provenance: {title: 'Who decided', bucket: ({provenance}) => provenance},
  economy_level: {
    title: 'Economy level',
    subject: (name) => `Turns at economy level ${name}`,
    bucket: ({economy}) => economy,
    advice: (name) => `Weigh what economy level ${name} saves against the rework.`,
  },
} satisfies Record<string, Axis>;

export type AxisName = keyof typeof AXES;
export const axisSpec = (name: AxisName): Axis => AXES[name];

export function bucketLabel(axis: AxisName, bucket: string): string {
  const {labels = {}} = axisSpec(axis);
  return Object.hasOwn(labels, bucket) ? labels[bucket]! : bucket;
}

export type Bucket = {
  readonly name: string;
  readonly episodes: readonly JudgedEpisode[];
  readonly outcomes: OutcomeCounts;
  /** The thin buckets that were folded into this one. */
  readonly parts?: readonly Bucket[];
};
export type Factor = {readonly axis: AxisName; readonly buckets: readonly Bucket[]};

export function bucketOf(name: string, episodes: readonly JudgedEpisode[]): Bucket {
  const outcomes: OutcomeCounts = {};
  for (const {outcome} of episodes) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  return {name, episodes, outcomes};
}

/** The largest first. */
export const bucketsBy = (episodes: readonly JudgedEpisode[], nameOf: Axis['bucket']): Bucket[] =>
  [...Map.groupBy(episodes, nameOf)]
    .flatMap(([name, own]) => (name === undefined ? [] : bucketOf(name, own)))
    .sort((a, b) => b.episodes.length - a.episodes.length);

export function factorsOf(episodes: readonly JudgedEpisode[]): Factor[] {
  return (Object.keys(AXES) as AxisName[]).flatMap((axis) => {
    const {bucket, order = []} = axisSpec(axis);
    const buckets = bucketsBy(episodes, bucket).sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
    return buckets.length > 0 ? {axis, buckets} : [];
  });
}

export const labelled = ({axis, buckets}: Factor): Bucket[] =>
  buckets.map((bucket) => ({...bucket, name: bucketLabel(axis, bucket.name)}));

/** The episodes with one outcome, by the evidence for it. */
export const evidenceBuckets = (episodes: readonly JudgedEpisode[], outcome: Outcome): Bucket[] =>
  bucketsBy(episodes, (episode) => (episode.outcome === outcome ? evidenceText(episode.evidence) : undefined));

export const isThin = (bucket: Bucket): boolean => setbacks(bucket).of < THIN_BELOW;

/** An axis tells something only where two of its buckets are large enough to set side by side. */
export const isComparable = ({buckets}: Factor): boolean => buckets.filter((bucket) => !isThin(bucket)).length > 1;

// A few thin rows are quicker to read than to unfold.
const MOST_THIN_ROWS = 2;

/** The same buckets, with the thin ones as one. */
export function foldThin(buckets: readonly Bucket[]): readonly Bucket[] {
  const parts = buckets.filter(isThin);
  if (parts.length <= MOST_THIN_ROWS) return buckets;
  const folded = bucketOf(
    `${parts.length} thin groups`,
    parts.flatMap(({episodes}) => episodes),
  );
  return [...buckets.filter((bucket) => !isThin(bucket)), {...folded, parts}];
}
