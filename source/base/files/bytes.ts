import {closeSync, constants, fstatSync, openSync, readFileSync, readSync} from 'node:fs';
import {expand, isCompressed} from './compressed.js';
import {MAX_EXPANDED_BYTES} from './limits.js';

// Without O_NONBLOCK, opening a file that was swapped for a named pipe would wait for ever.
export const openForReading = (file: string): number => openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);

function withOpen<Result>(file: string, use: (descriptor: number) => Result): Result {
  const descriptor = openForReading(file);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Search reads its hits back one by one, so the latest contents are kept for a moment. */
const recent = new Map<string, Buffer>();
const RECENT_BYTES = 64 * 2 ** 20;
const RECENT_MS = 2000;
let forgetting: NodeJS.Timeout | undefined;

/** All of a file, expanded if it is compressed. The buffer is shared, and must not be changed. */
export function contentOf(file: string): Buffer {
  return withOpen(file, (descriptor) => {
    const {size, ctimeMs} = fstatSync(descriptor);
    const key = `${size} ${ctimeMs} ${file}`;
    const known = recent.get(key);
    if (known) return known;
    if (size > MAX_EXPANDED_BYTES) throw new RangeError(`larger than the limit of ${MAX_EXPANDED_BYTES / 2 ** 20} MB`);
    if (recent.size > 256 || [...recent.values()].reduce((sum, {length}) => sum + length, 0) > RECENT_BYTES)
      recent.clear();
    const stored = readFileSync(descriptor);
    const content = isCompressed(file) ? expand(file, stored) : stored;
    recent.set(key, content);
    (forgetting ??= setTimeout(() => recent.clear(), RECENT_MS).unref()).refresh();
    return content;
  });
}

/** Here and in `lines.ts`, an offset in a compressed file counts its expanded bytes. */
export function readBytes(file: string, offset: number, length: number): Buffer {
  if (isCompressed(file)) return contentOf(file).subarray(offset, offset + length);
  const bytes = Buffer.allocUnsafe(length);
  return withOpen(file, (descriptor) => bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset)));
}

/** The length of a file's content, given its size on the disk. */
export const contentSize = (file: string, size: number): number => (isCompressed(file) ? contentOf(file).length : size);
