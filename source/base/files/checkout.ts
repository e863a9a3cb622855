import {existsSync, readFileSync, statSync} from 'node:fs';
import path from 'node:path';

/** A folder and those above it, up to the root of its checkout. Outside a repository, up to the top. */
export function foldersUpToCheckout(folder: string): string[] {
  const isLast = existsSync(path.join(folder, '.git')) || path.dirname(folder) === folder;
  return [folder, ...(isLast ? [] : foldersUpToCheckout(path.dirname(folder)))];
}

/** The root of a folder's repository: in a linked worktree, that of the main checkout. */
export function mainCheckout(folder: string): string | undefined {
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
