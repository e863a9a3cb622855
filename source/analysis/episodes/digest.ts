import {toMillis} from '../../base/files/fields.js';
import {type JsonObject} from '../../base/files/json.js';
import {choiceOf, eventsOfKind, scriptRunsOf, type Choice, type ScriptRuns} from '../../session/episode-lines.js';
import {OUTCOME_OF_NEXT_SIGNAL, type Outcome, type PromptSignal} from './episode.js';
import {causesOf, type CauseName} from './error-causes.js';
import {episodeFieldsSchema, type EpisodeFields, type EventFields} from '../../session/episode-fields.js';

/** What reports need of an episode of any version. Empty fields are left out, to keep the index small. */
export type Digest = Choice & {
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly outcome: Outcome;
  readonly signal?: string;
  readonly model?: string;
  readonly turn?: number;
  readonly isCompacted?: boolean;
  readonly isParallel?: boolean;
  readonly calls: number;
  readonly errors?: number;
  readonly retries?: number;
  readonly usesAgents?: boolean;
  readonly usesMcp?: boolean;
  readonly provenance?: string;
  readonly economy?: string;
  readonly causes?: readonly CauseName[];
  readonly scripts?: readonly ScriptRuns[];
};

const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

function outcomeOf({events}: EpisodeFields, next: EpisodeFields | undefined): Outcome {
  if (events?.some(({kind}) => kind === 'interrupt')) return 'partial';
  if (events?.some(({kind}) => kind === 'unrecovered_error')) return 'blocked';
  if (!next) return 'unknown';
  const signal = next.prompt_signal ?? '';
  return OUTCOME_OF_NEXT_SIGNAL[Object.hasOwn(OUTCOME_OF_NEXT_SIGNAL, signal) ? (signal as PromptSignal) : 'neutral'];
}

function digestOf(fields: EpisodeFields, next: EpisodeFields | undefined): Digest {
  const {environment, timestamps} = fields;
  const eventsOf = (kind: string): EventFields[] => eventsOfKind(fields, kind);
  const tools = eventsOf('tool_summary').flatMap(({counts}) => [...(counts?.keys() ?? [])]);
  return {
    ...choiceOf(fields),
    startedAt: toMillis(timestamps?.started_at),
    endedAt: toMillis(timestamps?.ended_at),
    outcome: outcomeOf(fields, next),
    signal: fields.prompt_signal ?? undefined,
    model: environment?.model ?? undefined,
    turn: environment?.session_turn ?? undefined,
    isCompacted: environment?.post_compaction || undefined,
    isParallel: environment?.parallel_session || undefined,
    calls: fields.task_size?.tool_calls ?? 0,
    errors: eventsOf('error').length || undefined,
    retries: eventsOf('retry').length || undefined,
    usesAgents: eventsOf('subagent_invoked').length > 0 || undefined,
    usesMcp: tools.some((tool) => tool.startsWith('mcp__')) || undefined,
    provenance: fields.decision_provenance?.kind ?? undefined,
    economy: environment?.economy_level?.toString(),
    causes: unlessEmpty(eventsOf('error').flatMap(({summary}) => causesOf(summary ?? ''))),
    scripts: unlessEmpty(scriptRunsOf(fields)),
  };
}

/** One session's episodes, in order: each one's outcome depends on the next. */
export function digestsOf(episodes: readonly JsonObject[]): Digest[] {
  const fields = episodes.map((episode) => episodeFieldsSchema.parse(episode));
  return fields.map((own, index) => digestOf(own, fields[index + 1]));
}
