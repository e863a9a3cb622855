import {toMillis} from '../../base/files/fields.js';
import {type JsonObject} from '../../base/files/json.js';
import {episodeFieldsSchema, type EpisodeFields, type EventFields} from '../../session/episode-fields.js';
import {choiceOf, eventsOfKind, scriptRunsOf, type Choice, type ScriptRuns} from '../../session/episode-lines.js';
import {REJECTED, type Outcome} from './episode.js';
import {causesOf, type CauseName} from './error-causes.js';
import {outcomeOf, type Correction, type OutcomeEvidence} from './evidence.js';

/** What reports need of an episode of any version. Empty fields are left out, to keep the index small. */
export type Digest = Choice & {
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly outcome: Outcome;
  readonly evidence: OutcomeEvidence;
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

export const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

const EVIDENCE_OF_SIGNAL = new Map<unknown, OutcomeEvidence>([
  ['new_task', 'newTask'],
  ['approval', 'approved'],
  ['continuation', 'continued'],
]);

function evidenceOf(fields: EpisodeFields, next: EpisodeFields | undefined, correction?: Correction): OutcomeEvidence {
  const has = (kind: string): boolean => eventsOfKind(fields, kind).length > 0;
  const isRejected = eventsOfKind(fields, 'error').some(({summary}) => summary === REJECTED);
  if (has('interrupt')) return isRejected ? 'rejectedAndStopped' : 'interrupted';
  if (has('unrecovered_error')) return 'endedOnError';
  if (next?.prompt_signal === 'correction') return correction ?? 'corrected';
  if (isRejected) return 'rejected';
  return next ? (EVIDENCE_OF_SIGNAL.get(next.prompt_signal) ?? 'noVerdict') : 'lastTurn';
}

function digestOf(fields: EpisodeFields, evidence: OutcomeEvidence): Digest {
  const {environment, timestamps} = fields;
  const {version, node, taskClass, recommended} = choiceOf(fields);
  const eventsOf = (kind: string): EventFields[] => eventsOfKind(fields, kind);
  const tools = eventsOf('tool_summary').flatMap(({counts}) => [...(counts?.keys() ?? [])]);
  return {
    version,
    node,
    taskClass,
    recommended,
    startedAt: toMillis(timestamps?.started_at),
    endedAt: toMillis(timestamps?.ended_at),
    outcome: outcomeOf(evidence),
    evidence,
    signal: fields.prompt_signal ?? undefined,
    model: environment?.model ?? undefined,
    turn: environment?.session_turn ?? undefined,
    isCompacted: environment?.post_compaction || undefined,
    isParallel: environment?.parallel_session || undefined,
    calls: fields.task_size?.tool_calls ?? 0,
    errors: eventsOf('error').length || undefined,
    retries: eventsOf('retry').length || undefined,
    usesAgents: eventsOf('subagent_invoked').length > 0 || undefined,
    // An episode file has only the tools' names to tell by.
    usesMcp: tools.some((tool) => tool.startsWith('mcp__')) || undefined,
    provenance: fields.decision_provenance?.kind ?? undefined,
    economy: environment?.economy_level?.toString(),
    causes: unlessEmpty(eventsOf('error').flatMap(({summary}) => causesOf(summary ?? ''))),
    scripts: unlessEmpty(scriptRunsOf(fields)),
  };
}

/**
 * One session's episodes, in order: each one's outcome depends on the next. `corrections` says, by index, why an
 * episode's prompt is a correction, where a transcript tells.
 */
export function digestsOf(
  episodes: readonly JsonObject[],
  corrections: ReadonlyArray<Correction | undefined> = [],
): Digest[] {
  const fields = episodes.map((episode) => episodeFieldsSchema.parse(episode));
  return fields.map((own, index) => digestOf(own, evidenceOf(own, fields[index + 1], corrections[index + 1])));
}
