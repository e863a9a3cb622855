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

/** The files at any depth, each as its path's parts. Links are followed, and a folder is entered once. */
export function filesUnder(folder: string, entered = new Set<string>()): string[][] {
  const names = namesIn(folder);
  if (names.length === 0 || entered.size === entered.add(realpathSync.native(folder)).size) return [];
  return names.flatMap((name) => {
    const child = path.join(folder, name);
    if (name.startsWith('.') || name === 'node_modules') return [];
    return isFile(child) ? [[name]] : filesUnder(child, entered).map((parts) => [name, ...parts]);
  });
}

export const modifiedTime = (file: string): number => statSync(file, {throwIfNoEntry: false})?.mtimeMs ?? 0;

export function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
