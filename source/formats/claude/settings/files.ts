import {existsSync, readFileSync, statSync} from 'node:fs';
import {homedir} from 'node:os';
import path from 'node:path';

/** A folder and those above it, up to the root of its checkout. Outside a repository, up to the top. */
export function foldersUpToCheckout(folder: string): string[] {
  const isLast = existsSync(path.join(folder, '.git')) || path.dirname(folder) === folder;
  return [folder, ...(isLast ? [] : foldersUpToCheckout(path.dirname(folder)))];
}

/** The root of a folder's repository: in a linked worktree, that of the main checkout. */
function mainCheckout(folder: string): string | undefined {
  const root = foldersUpToCheckout(folder).at(-1)!;
  const marker = path.join(root, '.git');
  try {
    const link = statSync(marker).isFile() ? readFileSync(marker, 'utf8') : '';
    const main = /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/][^\\/]+$/.exec(link.trim())?.[1];
    return main ? path.resolve(root, main) : root;
  } catch {
    return undefined;
  }
}

const localFileIn = (folder: string): string => path.join(folder, '.claude', 'settings.local.json');

export const userSettingsFile = (configFolder: string): string => path.join(configFolder, 'settings.json');

export const projectSettingsFile = (folder: string): string => path.join(folder, '.claude', 'settings.json');

/** The local settings that every session of this folder's repository reads. */
export function localSettingsFile(folder: string): string {
  const root = process.platform === 'win32' ? undefined : mainCheckout(folder);
  return localFileIn(root === undefined || root === homedir() ? folder : root);
}

/** Claude Code also reads the starting folder's own file. The repository's is the stronger. */
export const localSettingsFiles = (folder: string): string[] => [localFileIn(folder), localSettingsFile(folder)];
