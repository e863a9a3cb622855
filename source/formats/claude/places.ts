import {homedir} from 'node:os';
import path from 'node:path';
import {recorderFolder} from '../../base/app-folders.js';

/** Claude Code's own folders; it writes to the first. */
export function configFolders(): [string, ...string[]] {
  const chosen = process.env['CLAUDE_CONFIG_DIR'];
  if (chosen) return [path.resolve(chosen)];
  const xdgConfig = process.env['XDG_CONFIG_HOME'] || path.join(homedir(), '.config');
  return [path.join(homedir(), '.claude'), path.join(xdgConfig, 'claude')];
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
