import {homedir} from 'node:os';
import path from 'node:path';

export const codexHome = (): string => path.resolve(process.env['CODEX_HOME'] || path.join(homedir(), '.codex'));

/** The names that the user or Codex gave to threads. */
export const TITLES_FILE = 'session_index.jsonl';

export const defaultRoots = (): string[] =>
  ['sessions', 'archived_sessions', TITLES_FILE].map((name) => path.join(codexHome(), name));
