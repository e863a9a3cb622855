import {likelyAddedMs, percentile, type HookFigures, type HookRow} from './hook-rows.js';

/** The order in which a session meets them. Other events follow by name. */
const EVENT_ORDER =
  `Setup SessionStart UserPromptSubmit UserPromptExpansion PreToolUse PermissionRequest PermissionDenied PostToolUse
   PostToolUseFailure PostToolBatch SubagentStart SubagentStop PreCompact PostCompact Stop StopFailure SessionEnd`.split(
    /\s+/,
  );

/** Each sort's measure; the largest comes first. */
const MEASURES = {
  event: () => 0,
  runs: ({observed}) => observed,
  time: likelyAddedMs,
  context: ({contextBytes}) => contextBytes,
  p95: ({durations}) => percentile(durations, 0.95) ?? 0,
  blocks: ({blocks}) => blocks,
  errors: ({errors, timeouts}) => errors + timeouts,
} satisfies Record<string, (figures: HookFigures) => number>;

export type HookSort = keyof typeof MEASURES;

const eventRank = (event: string): number => (EVENT_ORDER.includes(event) ? EVENT_ORDER.indexOf(event) : Infinity);
const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export const sortRows = <Row extends HookRow>(rows: readonly Row[], sort: HookSort): Row[] =>
  rows.toSorted(
    (a, b) =>
      MEASURES[sort](b) - MEASURES[sort](a) ||
      (sort === 'runs' ? b.inferred - a.inferred : 0) ||
      eventRank(a.event) - eventRank(b.event) ||
      compareText(a.event, b.event) ||
      compareText(a.matcher, b.matcher) ||
      compareText(a.script, b.script),
  );
