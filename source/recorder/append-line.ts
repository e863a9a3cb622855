import {appendFileSync, closeSync, constants, fstatSync, openSync, readSync, writeSync} from 'node:fs';
import {PRIVATE_FILE} from './run-folder.js';

const APPEND = constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW;
const NEWLINE = 0x0a;

function withFile(file: string, flags: number | string, use: (descriptor: number) => void): void {
  const descriptor = openSync(file, flags, PRIVATE_FILE);
  try {
    use(descriptor);
  } catch (error) {
    throw Object.assign(error as Error, {path: file});
  } finally {
    closeSync(descriptor);
  }
}

function bytesAt(descriptor: number, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
}

/** Turns each empty line after `offset` into a space before the next line, which keeps the file strict JSON Lines. */
function closeEmptyLines(descriptor: number, offset: number): void {
  const tail = bytesAt(descriptor, offset, fstatSync(descriptor).size - offset);
  for (let at = tail.indexOf('\n\n'); at >= 0; at = tail.indexOf('\n\n', at + 2)) {
    writeSync(descriptor, ' ', offset + at + 1);
  }
}

/**
 * Appends in one write, which the system keeps whole among parallel writers. There is no lock, so a killed writer
 * holds nobody up.
 */
export function appendLine(file: string, line: string): void {
  withFile(file, APPEND, (descriptor) => {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error('not a regular file');
    const isOpenEnded = stats.size > 0 && bytesAt(descriptor, stats.size - 1, 1)[0] !== NEWLINE;
    appendFileSync(descriptor, Buffer.from(`${isOpenEnded ? '\n' : ''}${line}\n`));
    // An open end is a torn line, or a line still being written; only now can we see that our break was one too many.
    if (isOpenEnded) withFile(file, 'r+', (inPlace) => closeEmptyLines(inPlace, stats.size));
  });
}
