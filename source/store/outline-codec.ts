import {deflateRawSync, inflateRawSync} from 'node:zlib';
import {type Entry} from '../session/entry.js';

/** Takes the entries over: what is the same throughout a file is blanked in them, and put back by `unpackOutline`. */
export function packOutline(entries: readonly Entry[]): Uint8Array {
  for (const entry of entries) {
    (entry as {file?: string}).file = undefined;
    // Only legacy subagents and rewinds are found through parents.
    if (entry.kind !== 'prompt' && entry.placement !== 'inline') entry.parentUuid = undefined;
  }
  // A copy, because the result is a view of a larger buffer, all of which would be sent between threads.
  return new Uint8Array(deflateRawSync(JSON.stringify(entries), {level: 1}));
}

export function unpackOutline(bytes: Uint8Array, file: string): Entry[] {
  const entries = JSON.parse(inflateRawSync(bytes, {chunkSize: Math.max(1024, bytes.length * 8)}).toString()) as Array<{
    file: string;
  }>;
  for (const entry of entries) entry.file = file;
  return entries as Entry[];
}
