import {toMillis} from '../../base/files/fields.js';
import {isObject, type JsonObject} from '../../base/files/json.js';
import {type EpisodeLine} from '../../formats/loggers/schemas.js';
import {type Episode} from './episode.js';

export const isErrorMarker = (line: EpisodeLine): boolean => line.observer_error === true;
const startOf = (line: EpisodeLine): number | undefined => toMillis(line.timestamps?.started_at);

/** One session's written episodes, oldest first. A blocked Stop writes a turn twice, and the last line wins. */
export function latestLines<Item extends {readonly episode: EpisodeLine}>(lines: readonly Item[]): Item[] {
  const episodes = lines.filter(({episode}) => !isErrorMarker(episode));
  const latest = new Map(episodes.map((line) => [startOf(line.episode) ?? line, line]));
  return [...latest.values()].sort((a, b) => (startOf(a.episode) ?? 0) - (startOf(b.episode) ?? 0));
}

const DERIVED_KINDS = new Set<unknown>(
  'error unrecovered_error skill_invoked tool_summary subagent_invoked interrupt retry parse_gap'.split(' '),
);

const objectAt = (line: JsonObject, key: string): JsonObject => (isObject(line[key]) ? line[key] : {});

/**
 * A turn that is both in a transcript and in a file. The transcript has the whole turn, so it gives the measures; the
 * file keeps what was judged at the time, and every field that only it has.
 */
export function mergeEpisode(derived: Episode, written: JsonObject): JsonObject {
  const version = Number(written['schema_version'] ?? 1);
  if (!(version >= 2)) return {...written, ...derived};
  const both = (key: 'environment' | 'task_size' | 'task_cost'): JsonObject => ({
    ...objectAt(written, key),
    ...derived[key],
  });
  const derivedKinds = new Set<unknown>(derived.events.map(({kind}) => kind));
  const ownEvents = [written['events']]
    .flat()
    .filter((event) => isObject(event) && !DERIVED_KINDS.has(event['kind']) && !derivedKinds.has(event['kind']));
  const {primary_rationale: rationale} = derived;
  return {
    ...written,
    ...derived,
    schema_version: Math.max(version, derived.schema_version),
    prompt_signal: written['prompt_signal'] ?? derived.prompt_signal,
    primary_rationale: {...rationale, ...objectAt(written, 'primary_rationale'), node_chosen: rationale.node_chosen},
    environment: {...both('environment'), parallel_session: objectAt(written, 'environment')['parallel_session']},
    task_size: both('task_size'),
    task_cost: both('task_cost'),
    events: [...derived.events, ...ownEvents],
  };
}
