import {type Problem} from '../../base/input-error.js';
import {type ListedSession} from '../../session/session-list.js';
import {type FacetName} from '../facets.js';
import {type Ceded} from '../forks/settle.js';
import {type Range} from '../selection.js';
import {type Settings} from './settings.js';

/** Read one session and compute facets of it. Plain data, so that it can go to another thread. */
export type SessionTask = {
  readonly session: ListedSession;
  /** The one that is wanted, then those that will be. */
  readonly names: readonly FacetName[];
  /** Read only the token counts. */
  readonly isSkimmed?: boolean;
  readonly ceded?: Ceded;
  readonly range?: Range;
};

export type SessionResult = {
  /** Each facet as JSON text, which is `null` when the files hold no session. */
  readonly values: Partial<Record<FacetName, string>>;
  /** The `settingsStamp` of the configuration that was used. */
  readonly settings?: string;
  readonly problems?: readonly Problem[];
  /** The values are incomplete, and the next attempt may do better. */
  readonly isFailed?: boolean;
  readonly isSkimmed?: boolean;
};

/** `stamp` sums up all that the value was computed from. */
export type KeptRow<Value = unknown> = readonly [key: string, stamp: string, value: Value];
export type NewRow = readonly [name: string, key: string, stamp: string, json: string];

/** Where a history keeps what it has computed, and how it has sessions read. */
export type Backend = {
  /** With no keys, every row of that name. Rows that were not asked for may come too. */
  get<Value>(name: string, keys?: readonly string[]): Array<KeptRow<Value>>;
  /** `sessions` are those that the rows were computed from. */
  put(rows: readonly NewRow[], sessions: readonly ListedSession[]): void;
  run(
    tasks: readonly SessionTask[],
    settings: Settings,
    onResult: (task: SessionTask, result: SessionResult) => void,
  ): Promise<void>;
};
