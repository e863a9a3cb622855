export const SCHEMA_VERSION = 3;

/** The summary of an `error` event for a call that the user refused. */
export const REJECTED = 'Rejected by the user';

export const OUTCOMES = ['success', 'soft_success', 'rework', 'partial', 'blocked', 'unknown'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export type PromptSignal = 'new_task' | 'approval' | 'correction' | 'continuation' | 'neutral';

export type Counts = Readonly<Record<string, number>>;

export type EpisodeEvent =
  | {
      readonly kind: 'hook_fired';
      /** Firings by matcher. */
      readonly counts: Counts;
      /** Runs by script, observed and inferred. */
      readonly scripts: Counts;
      readonly scripts_inferred: Counts;
      readonly scripts_blocked: Counts;
      readonly scripts_failed: Counts;
      readonly errors: number;
    }
  | {readonly kind: 'error'; readonly tool: string; readonly summary: string}
  | {readonly kind: 'unrecovered_error'; readonly tool: string}
  | {readonly kind: 'skill_invoked'; readonly skill: string; readonly source: string}
  | {readonly kind: 'tool_summary'; readonly counts: Counts}
  | {readonly kind: 'subagent_invoked'; readonly subagent_type: string}
  | {readonly kind: 'interrupt'}
  | {readonly kind: 'retry'; readonly tool: string}
  | {readonly kind: 'parse_gap'; readonly lines: number};

/** One turn, from a real prompt to the next, as a line of an episode file. It never holds the prompt's text. */
export type Episode = {
  readonly schema_version: typeof SCHEMA_VERSION;
  readonly task_id: string;
  readonly timestamps: {readonly started_at: string | null; readonly ended_at: string | null};
  readonly outcome: 'unknown';
  readonly prompt_signal: PromptSignal;
  readonly primary_rationale: {
    readonly step: 1;
    readonly node_chosen: string;
    readonly task_classification: string;
    readonly recommended_node: string | null;
  };
  readonly environment: {
    readonly model: string | null;
    readonly post_compaction: boolean;
    readonly session_turn: number;
    readonly parallel_session: boolean;
  };
  readonly task_size: {readonly tool_calls: number; readonly files_touched: number; readonly files: readonly string[]};
  readonly task_cost: {
    readonly input_tokens: number;
    readonly output_tokens: number;
    readonly cache_read_input_tokens: number;
    readonly cache_creation_input_tokens: number;
    readonly iterations: number;
  };
  readonly events: readonly EpisodeEvent[];
};

/** How often each name occurs. Safe for names such as `__proto__`. */
export function tally(names: Iterable<string>): Counts {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries(counts);
}
