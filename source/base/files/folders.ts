import {existsSync, readdirSync, realpathSync, statSync} from 'node:fs';
import path from 'node:path';

/** The names in a folder, sorted; none when it cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder).sort() : [];
  } catch {
    return [];
  }
}

export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(['node_modules', '.git']);

/** Every name at any depth, each as its path's parts. Links are followed, and a folder is entered once. */
export function namesUnder(folder: string, entered = new Set<string>()): string[][] {
  const names = namesIn(folder).filter((name) => !SKIPPED_FOLDERS.has(name));
  if (names.length === 0 || entered.size === entered.add(realpathSync.native(folder)).size) return [];
  return names.flatMap((name) => [
    [name],
    ...namesUnder(path.join(folder, name), entered).map((parts) => [name, ...parts]),
  ]);
}

export const modifiedTime = (file: string): number => statSync(file, {throwIfNoEntry: false})?.mtimeMs ?? 0;

export function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A path from a log may be another system's, or name a network share, which must not be contacted. */
export const isLocalPath = (file: string): boolean => path.isAbsolute(file) && !/^[\\/]{2}/.test(file);
