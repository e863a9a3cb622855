import {brotliCompressSync, brotliDecompressSync, constants} from 'node:zlib';
import {type Entry} from '../session/entry.js';

/** Takes the entries over: what is the same throughout a file is blanked in them, and put back by `unpackOutline`. */
export function packOutline(entries: readonly Entry[]): Uint8Array {
  for (const entry of entries) {
    Object.assign(entry, {file: undefined});
    // Only legacy subagents and rewinds are found through parents.
    if (entry.kind !== 'prompt' && entry.placement !== 'inline') entry.parentUuid = undefined;
  }
  const packed = brotliCompressSync(JSON.stringify(entries), {params: {[constants.BROTLI_PARAM_QUALITY]: 1}});
  // A copy, because the result is a view of a larger buffer, all of which would be sent between threads.
  return new Uint8Array(packed);
}

export function unpackOutline(bytes: Uint8Array, file: string): Entry[] {
  const entries = JSON.parse(brotliDecompressSync(bytes).toString()) as Array<{file: string}>;
  for (const entry of entries) entry.file = file;
  return entries as Entry[];
}
