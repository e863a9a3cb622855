import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
  type Stats,
} from 'node:fs';
import path from 'node:path';
import {makePrivateFolder, PRIVATE_FILE} from './run-folder.js';

/** How much of a large copy is compared with its original: all of it, or its first and last block. */
export type CopyCheck = 'whole' | 'ends';

export const BLOCK_BYTES = 2 ** 20;

// Without O_NONBLOCK, opening a named pipe would wait for ever.
const READ = constants.O_RDONLY | constants.O_NONBLOCK;
const UPDATE = constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW;
const [originalBlock, copyBlock] = [Buffer.allocUnsafe(BLOCK_BYTES), Buffer.allocUnsafe(BLOCK_BYTES)];

const statOf = (file: string): Stats | undefined => statSync(file, {throwIfNoEntry: false});

/** -1 for a file that is not there. */
export const sizeOf = (file: string): number => statOf(file)?.size ?? -1;

/** Whether the original has not been touched since its copy was completed. It opens neither. */
export function isCopied(source: string, target: string): boolean {
  const [original, copy] = [statOf(source), statOf(target)];
  return !original || (original.size === copy?.size && original.ctimeMs < copy.mtimeMs);
}

const blockAt = (descriptor: number, into: Buffer, offset: number, end: number): Buffer =>
  into.subarray(0, readSync(descriptor, into, 0, Math.min(BLOCK_BYTES, end - offset), offset));

function agreeUpTo(end: number, original: number, copy: number, comparison: CopyCheck): boolean {
  const offsets =
    comparison === 'ends' && end > 2 * BLOCK_BYTES
      ? [0, end - BLOCK_BYTES]
      : Array.from({length: Math.ceil(end / BLOCK_BYTES)}, (_, index) => index * BLOCK_BYTES);
  return offsets.every((at) => blockAt(original, originalBlock, at, end).equals(blockAt(copy, copyBlock, at, end)));
}

/**
 * Adds what the copy lacks, unless the two differ in what both have. Each byte is written at its own offset, so
 * recorders that do this at the same time write the same bytes, and one that is killed leaves a shorter, true copy.
 */
function extend(original: number, target: string, comparison: CopyCheck): boolean {
  const copy = openSync(target, UPDATE, PRIVATE_FILE);
  try {
    const [{size}, {size: copied}] = [fstatSync(original), fstatSync(copy)];
    if (!agreeUpTo(Math.min(size, copied), original, copy, comparison)) return false;
    for (let offset = copied; offset < size;) {
      const block = blockAt(original, originalBlock, offset, size);
      if (block.length === 0) break;
      offset += writeSync(copy, block, 0, block.length, offset);
    }
    return true;
  } finally {
    closeSync(copy);
  }
}

let lastKeptAt = 0;

function setAside(target: string): void {
  const {dir, name, ext} = path.parse(target);
  lastKeptAt = Math.max(Date.now(), lastKeptAt + 1);
  try {
    renameSync(target, path.join(dir, `${name}.kept-${lastKeptAt}-${process.pid}${ext}`));
  } catch (error) {
    // Another recorder may just have done the same.
    if (statOf(target)) throw error;
  }
}

/** The old copy goes only once the new one is whole, since there may be no room for it. */
function replace(original: number, target: string): void {
  const draft = `${target}.${process.pid}.tmp`;
  try {
    extend(original, draft, 'whole');
    renameSync(draft, target);
  } finally {
    rmSync(draft, {force: true});
  }
}

/** Brings a copy up to date. If the original was rewritten, the old copy is kept beside the new one. */
export function updateCopy(source: string, target: string, comparison: CopyCheck): void {
  if (!statOf(source)) return;
  const original = openSync(source, READ);
  try {
    if (!fstatSync(original).isFile()) throw new Error('not a regular file');
    makePrivateFolder(path.dirname(target));
    if (extend(original, target, comparison)) return;
    // A JSON document, unlike a log, is superseded by its next version.
    if (target.endsWith('.json')) return replace(original, target);
    setAside(target);
    extend(original, target, comparison);
  } catch (error) {
    throw Object.assign(error as Error, {path: source, dest: target});
  } finally {
    closeSync(original);
  }
}
