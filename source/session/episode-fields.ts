import * as z from 'zod/mini';
import {flag, lenient, number, text, time} from '../base/files/fields.js';
import {isObject} from '../base/files/json.js';

// Not `z.record`, which drops a key named `__proto__`.
const counts = lenient(
  z.pipe(
    z.custom<Record<string, unknown>>(isObject),
    z.transform(
      (value) => new Map(Object.entries(value).filter((entry): entry is [string, number] => isCount(entry[1]))),
    ),
  ),
);
const isCount = (value: unknown): boolean => typeof value === 'number' && value > 0;
const label = lenient(z.union([z.string(), z.number()]));

const eventSchema = z.object({
  kind: text,
  skill: text,
  tool: text,
  subagent_type: text,
  summary: text,
  counts,
  scripts: counts,
  scripts_inferred: counts,
  scripts_blocked: counts,
  scripts_failed: counts,
});

/** The fields that the analysis reads, from any schema version. No line fails it. */
export const episodeFieldsSchema = z.object({
  schema_version: lenient(z.coerce.number()),
  task_id: text,
  timestamps: lenient(z.object({started_at: time, ended_at: time})),
  prompt_signal: text,
  primary_rationale: lenient(z.object({node_chosen: text, task_classification: text, recommended_node: label})),
  classifier_output: lenient(z.object({task_type: text})),
  decision_provenance: lenient(z.object({kind: text})),
  environment: lenient(
    z.object({model: text, post_compaction: flag, session_turn: number, parallel_session: flag, economy_level: label}),
  ),
  task_size: lenient(z.object({tool_calls: number})),
  events: lenient(z.array(z.catch(eventSchema, {}))),
});

export type EpisodeFields = z.infer<typeof episodeFieldsSchema>;
export type EventFields = z.infer<typeof eventSchema>;
