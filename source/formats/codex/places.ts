import {homedir} from 'node:os';
import path from 'node:path';

export const codexHome = (): string => path.resolve(process.env['CODEX_HOME'] || path.join(homedir(), '.codex'));

/** The names that the user or Codex gave to threads. */
export const TITLES_FILE = 'session_index.jsonl';

export const defaultRoots = (): string[] => [path.join(codexHome(), 'sessions')];

export const sideRoots = (): string[] => ['archived_sessions', TITLES_FILE].map((name) => path.join(codexHome(), name));

/** Where an administrator's settings lie. A folder that stands in for the system's has them under `codex/`. */
export function managedFolder(chosen = process.env['OBSERVER_TUI_MANAGED_DIR']): string {
  if (chosen) return path.join(chosen, 'codex');
  return process.platform === 'win32'
    ? path.join(process.env['ProgramData'] ?? 'C:\\ProgramData', 'OpenAI', 'Codex')
    : '/etc/codex';
}
