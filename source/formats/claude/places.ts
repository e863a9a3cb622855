import {existsSync} from 'node:fs';
import {homedir} from 'node:os';
import path from 'node:path';
import {recorderFolder} from '../../base/app-folders.js';
import {namesIn} from '../../base/files/folders.js';

const COWORK_DEPTH = 4;

const xdgConfig = (): string => process.env['XDG_CONFIG_HOME'] || path.join(homedir(), '.config');

/** The folders that `CLAUDE_CONFIG_DIR` names. Usage tools taught people to list several, with commas between. */
function chosenFolders(): string[] {
  const chosen = process.env['CLAUDE_CONFIG_DIR'] ?? '';
  const folders = existsSync(chosen) ? [chosen] : chosen.split(',').map((folder) => folder.trim());
  // The shell expands only the first `~` of such a list.
  return folders.filter(Boolean).map((folder) => path.resolve(folder.replace(/^~(?=[\\/])/, homedir)));
}

/** Claude Code's own folders; it writes to the first. */
export function configFolders(): [string, ...string[]] {
  const [first, ...others] = chosenFolders();
  return first ? [first, ...others] : [path.join(homedir(), '.claude'), path.join(xdgConfig(), 'claude')];
}

function desktopFolder(): string {
  if (process.platform === 'darwin') return path.join(homedir(), 'Library', 'Application Support', 'Claude');
  return path.join((process.platform === 'win32' && process.env['APPDATA']) || xdgConfig(), 'Claude');
}

/** Cowork keeps a config folder for each task, a few levels down, beside the task's own files. */
function coworkFolders(folder = path.join(desktopFolder(), 'local-agent-mode-sessions'), depth = 0): string[] {
  const names = namesIn(folder);
  if (names.includes('.claude')) return [path.join(folder, '.claude')];
  return depth < COWORK_DEPTH ? names.flatMap((name) => coworkFolders(path.join(folder, name), depth + 1)) : [];
}

const systemManagedFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: String.raw`C:\Program Files\ClaudeCode`,
};

export const managedFolder = (): string =>
  process.env['OBSERVER_TUI_MANAGED_DIR'] || (systemManagedFolders[process.platform] ?? '/etc/claude-code');

/** Where logs are looked for when no path is given. */
export const defaultRoots = (): string[] => [
  ...configFolders().map((folder) => path.join(folder, 'projects')),
  recorderFolder(),
  path.resolve('runs'),
  path.resolve('docs', 'observer'),
];

/** Debug logs, and Cowork's sessions for a user who has not chosen which folders to read. */
export const sideRoots = (): string[] => [
  ...configFolders().map((folder) => path.join(folder, 'debug')),
  ...(chosenFolders().length > 0 ? [] : coworkFolders()).map((folder) => path.join(folder, 'projects')),
];
