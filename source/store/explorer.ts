import {type History} from '../analysis/history.js';
import {type Selection} from '../analysis/selection.js';
import {type SessionSummary} from '../analysis/summary.js';
import {type Problem} from '../base/input-error.js';
import {type Source} from '../formats/entry.js';
import {type RowKind, type Session} from '../session/model.js';

export type {Sources} from '../session/session-list.js';

/** `usage` promises that only token counts will be asked for, which take a third of the time to read. */
export type Purpose = 'usage' | 'full';

/** Offsets into a text: the first is inside the range and the second is not. */
export type Mark = readonly [number, number];

export type Hit = {
  readonly sessionId: string;
  readonly title: string;
  readonly project?: string;
  readonly agentId?: string;
  readonly kind: RowKind;
  /** The tool's, hook's or event's name; `title`, `session` or `subagent` where a title or an id matched. */
  readonly label?: string;
  /** Set when the text is a call's input, output or event. */
  readonly callId?: string;
  readonly uuid?: string;
  readonly at?: number;
  /** One line, safe for a terminal. */
  readonly snippet: string;
  readonly marks: readonly Mark[];
  /** Misspelt words of the query, each with the word that matched instead. */
  readonly corrections: ReadonlyArray<readonly [string, string]>;
  readonly source: Source;
};

export type SearchOptions = Selection & {
  readonly limit?: number;
  /** For hits that will be shared. A match inside a secret is then no hit. */
  readonly masksSecrets?: boolean;
};

export type SearchableHistory = History & {
  /** Best first. A later call ends an earlier one, which then gives what it had. */
  search(query: string, options?: SearchOptions): Promise<Hit[]>;
};

export type ExplorerStatus = {
  /** Newest first, those with no prompt included. It grows while the index is built. */
  readonly sessions: readonly SessionSummary[];
  /** From 0 to 1 while logs are read, for the index or for a report that is waiting. */
  readonly progress?: number;
  readonly problems: readonly Problem[];
};

export type Followed = {readonly session: Session; readonly isWhole: boolean} | {readonly error: string};

/** Told the share that has been read, from 0 to 1, while a session that takes a while is first opened. */
export type OnProgress = (share: number) => void;

/** The index on its own thread, kept current as logs change. Nothing here holds up the caller's thread for long. */
export type Explorer = Omit<SearchableHistory, 'session'> & {
  /** Calls back with the first list and after every change, until the returned function is called. */
  watch(listener: (status: ExplorerStatus) => void): () => void;
  /** Calls back with a large session's end first, then with all of it, then whenever it grows. */
  follow(sessionId: string, listener: (update: Followed) => void, onProgress?: OnProgress): () => void;
  session(id: string, onProgress?: OnProgress): Promise<Session>;
  close(): Promise<void>;
};
