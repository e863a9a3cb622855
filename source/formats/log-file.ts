import {COMPRESSED_SUFFIX} from '../base/files/compressed.js';
import {isPlainText} from '../base/files/lines.js';
import {type Client} from './entry.js';

/** Whose a file is. */
export type Placement = {
  readonly client: Client;
  /** The session that owns the whole file. A placed file has none when each of its lines names its own. */
  readonly sessionId?: string;
  /** The subagent that owns the whole file. */
  readonly agentId?: string;
  /** The session of lines that name none. */
  readonly fallbackId?: string;
};

/** What a file's path says about it. */
export type FileRole = Placement & {
  /** `log` holds JSON records and `text` plain lines; `meta` describes a subagent; `spill` is a long tool output. */
  readonly role: 'log' | 'text' | 'meta' | 'spill';
  readonly workflowId?: string;
  /** The client's folder that the file lies in, whose settings its session ran with. */
  readonly configFolder?: string;
  /** It only adds to sessions that other files hold, and is no session by itself. */
  readonly isSupplement?: boolean;
};

export type NamedFile = FileRole & {readonly path: string};

export type LogFile = NamedFile & {
  readonly size: number;
  readonly modifiedAt: number;
  /** Differs whenever the file was written, replaced, had its times set back or changed its role. */
  readonly version: string;
  readonly inode: number;
  /** Set by `placed`, once the placement no longer rests on the path alone. */
  readonly isPlaced?: boolean;
};

/** The file with a placement that `placementOf` gave for it, now or in an earlier run. */
export const placed = (file: LogFile, {client, sessionId, agentId, fallbackId}: Placement): LogFile => ({
  ...file,
  client,
  sessionId,
  agentId,
  fallbackId,
  isPlaced: true,
});

/** The session that an entry of this file belongs to. `named` is the entry's own `session`. */
export const sessionIdOf = (file: Placement, named?: string): string =>
  file.sessionId ?? named ?? file.fallbackId ?? `agent-${file.agentId}`;

/** Whether a reader can go on from its earlier state once the file has grown. */
export const isAppendable = ({role, path}: LogFile): boolean =>
  (role === 'log' || role === 'text') && isPlainText(path);

/** A file's name without its compression suffix, or the mark that the recorder gives to an earlier copy. */
export const plainName = (name: string): string =>
  name.replace(COMPRESSED_SUFFIX, '').replace(/\.kept-\d+-\d+(?=\.[^.]*$)/, '');
