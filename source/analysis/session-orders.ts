import {type SessionSummary} from './summary.js';

type Order = {readonly name: string; readonly size: (session: SessionSummary) => number};

/** By the word that `--sort` takes. */
export const SESSION_ORDERS = {
  time: {name: 'newest', size: ({endedAt = 0}) => endedAt},
  cost: {name: 'costliest', size: ({costUsd}) => costUsd ?? 0},
  calls: {name: 'most calls', size: ({toolCalls}) => toolCalls},
  hooks: {name: 'most hook runs', size: ({hookRuns}) => hookRuns},
  length: {name: 'longest', size: ({startedAt = 0, endedAt = 0}) => endedAt - startedAt},
} as const satisfies Record<string, Order>;

export const sortSessions = (sessions: readonly SessionSummary[], {size}: Order): SessionSummary[] =>
  sessions.toSorted((a, b) => size(b) - size(a));
