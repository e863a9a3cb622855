import {isoTime} from '../base/time.js';
import {repositoryOf} from './repositories.js';
import {type SessionSummary} from './summary.js';

export const summaryJson = (summary: SessionSummary): Record<string, unknown> => ({
  id: summary.id,
  title: summary.title,
  client: summary.client,
  project: summary.project ?? null,
  repository: summary.repository ?? repositoryOf(summary.project) ?? null,
  forkOf: summary.forkOf ?? null,
  branch: summary.branch ?? null,
  startedAt: isoTime(summary.startedAt),
  endedAt: isoTime(summary.endedAt),
  prompts: summary.prompts,
  toolCalls: summary.toolCalls,
  hookRuns: summary.hookRuns,
  subagents: summary.subagents,
  episodeLines: summary.episodeLines,
  tokens: summary.tokens,
  costUsd: summary.costUsd,
  costIsPartial: summary.isPartial,
  costGaps: summary.gaps ?? [],
  unreadLines: summary.unreadLines,
});
