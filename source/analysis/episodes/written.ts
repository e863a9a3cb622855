import {isObject, type JsonObject} from '../../base/files/json.js';
import {type Episode} from './episode.js';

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
    // The transcript shows corrections that a writer who reads only words cannot see.
    prompt_signal:
      derived.prompt_signal === 'correction' ? 'correction' : (written['prompt_signal'] ?? derived.prompt_signal),
    primary_rationale: {...rationale, ...objectAt(written, 'primary_rationale'), node_chosen: rationale.node_chosen},
    environment: {...both('environment'), parallel_session: objectAt(written, 'environment')['parallel_session']},
    task_size: both('task_size'),
    task_cost: both('task_cost'),
    events: [...derived.events, ...ownEvents],
  };
}
