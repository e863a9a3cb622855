import {chmodSync, constants, copyFileSync, readdirSync, renameSync, rmSync, statSync, type Stats} from 'node:fs';
import path from 'node:path';
import {makePrivateFolder, PRIVATE_FILE} from './run-folder.js';

const PARTIAL = '.partial';
const MOST_ATTEMPTS = 3;
const ABANDONED_AFTER_MS = 10 * 60_000;

const statOf = (file: string): Stats | undefined => statSync(file, {throwIfNoEntry: false});

/** -1 for a file that is not there. */
export const sizeOf = (file: string): number => statOf(file)?.size ?? -1;

function isAhead(source: string, target: string): boolean {
  const [original, copy] = [statOf(source), statOf(target)];
  if (!original) return false;
  if (!original.isFile()) throw new Error(`${source}: not a regular file`);
  return !copy || original.size > copy.size || (original.size === copy.size && original.mtimeMs > copy.mtimeMs);
}

/** Copies a file to `name` in the run folder. Readers see the old copy or the new, and a fuller copy stays. */
export function copyIntoRun(source: string, runFolder: string, name: string): void {
  const target = path.join(runFolder, name);
  const partial = path.join(runFolder, `${process.pid}${PARTIAL}`);
  // Looking again afterwards mends the race in which a parallel, fuller copy lands just before ours.
  for (let attempt = 0; attempt < MOST_ATTEMPTS && isAhead(source, target); attempt++) {
    try {
      copyFileSync(source, partial, constants.COPYFILE_FICLONE);
      chmodSync(partial, PRIVATE_FILE);
      makePrivateFolder(path.dirname(target));
      if (sizeOf(partial) >= sizeOf(target)) renameSync(partial, target);
    } finally {
      if (statOf(partial)) rmSync(partial);
    }
  }
}

/** Removes what a recorder that was killed while copying left behind. */
export function removeAbandonedCopies(runFolder: string): void {
  for (const name of readdirSync(runFolder).filter((child) => child.endsWith(PARTIAL))) {
    const file = path.join(runFolder, name);
    if (Date.now() - (statOf(file)?.mtimeMs ?? 0) > ABANDONED_AFTER_MS) rmSync(file, {force: true});
  }
}
