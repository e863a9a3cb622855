import {type Client} from '../../formats/entry.js';
import {type Remedies} from '../../formats/remedies.js';
import {type HookWait} from './hook-waits.js';
import {type ContextOfSession, type ContextTotals, type Occurrence} from './totals.js';
import {type FailedServer, type Unused} from './unused.js';

export type ContextFindings = ContextTotals & {
  /** The sessions that made a request. */
  readonly sessions: readonly ContextOfSession[];
  /** Dearest first. */
  readonly unused: readonly Unused[];
  readonly failedServers: readonly FailedServer[];
  readonly hooks: readonly HookWait[];
};

export type ContextReport = ContextFindings & {readonly advice: readonly Advice[]};

/** One thing to remove. It has a price in money or in time, which is an estimate of what removing it would have saved. */
export type Advice = {
  readonly kind:
    | 'hook-context'
    | 'unused-server'
    | 'unused-plugin'
    | 'unused-skill'
    | 'instructions'
    | 'pauses'
    | 'slow-hook'
    | 'approvals';
  readonly name: string;
  readonly evidence: string;
  readonly change: string;
  readonly costUsd?: number;
  readonly waitMs?: number;
  /** The sessions that show it, or the hook whose runs do. */
  readonly occurrences: readonly Occurrence[] | HookWait;
};

export type RemediesOf = (client: Client | undefined) => Remedies;
