import {existsSync, readdirSync, statSync} from 'node:fs';

/** The names in a folder, sorted; none when it cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder).sort() : [];
  } catch {
    return [];
  }
}

export const modifiedTime = (file: string): number => statSync(file, {throwIfNoEntry: false})?.mtimeMs ?? 0;

export function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
