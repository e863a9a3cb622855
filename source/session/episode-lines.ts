import {toMillis} from '../base/files/fields.js';
import {type EpisodeLine} from '../formats/loggers/schemas.js';
import {type EpisodeFields, type EventFields} from './episode-fields.js';

/** The `node_chosen` of a turn that used no skill. */
export const DIRECT = 'direct';

export type ScriptRuns = readonly [script: string, observed: number, inferred: number, blocks: number, errors: number];

export const isErrorMarker = (line: EpisodeLine): boolean => line.observer_error === true;
const startOf = (line: EpisodeLine): number | undefined => toMillis(line.timestamps?.started_at);

/** One session's written episodes, oldest first. A blocked Stop writes a turn twice, and the last line wins. */
export function latestLines<Item extends {readonly episode: EpisodeLine}>(lines: readonly Item[]): Item[] {
  const episodes = lines.filter(({episode}) => !isErrorMarker(episode));
  const latest = new Map(episodes.map((line) => [startOf(line.episode) ?? line, line]));
  return [...latest.values()].sort((a, b) => (startOf(a.episode) ?? 0) - (startOf(b.episode) ?? 0));
}

export const eventsOfKind = ({events}: EpisodeFields, kind: string): EventFields[] =>
  events?.filter((event) => event.kind === kind) ?? [];

/** Each hook script's runs. They all count as inferred unless the episode says which were observed. */
export const scriptRunsOf = (fields: EpisodeFields): ScriptRuns[] =>
  eventsOfKind(fields, 'hook_fired').flatMap((event) =>
    [...(event.scripts ?? [])].map(([script, runs]): ScriptRuns => {
      const inferred = event.scripts_inferred ? Math.min(runs, event.scripts_inferred.get(script) ?? 0) : runs;
      const [blocks = 0, errors = 0] = [event.scripts_blocked?.get(script), event.scripts_failed?.get(script)];
      return [script, runs - inferred, inferred, blocks, errors];
    }),
  );

export type Choice = {
  readonly version: number;
  readonly node: string;
  readonly taskClass: string;
  readonly recommended?: string;
};

/** The class, skill and recommendation, each read by the rule of the episode's schema version. */
export function choiceOf(fields: EpisodeFields): Choice {
  const {primary_rationale: rationale, classifier_output: classifier} = fields;
  const version = fields.schema_version ?? 1;
  return {
    version,
    node: rationale?.node_chosen || eventsOfKind(fields, 'skill_invoked')[0]?.skill || DIRECT,
    taskClass: (version >= 4 && classifier?.task_type) || rationale?.task_classification || 'other',
    recommended: (version >= 3 && rationale?.recommended_node?.toString()) || undefined,
  };
}
