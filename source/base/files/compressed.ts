import {describeError} from '../input-error.js';
import {MAX_EXPANDED_BYTES} from './limits.js';

const CHUNK_BYTES = 2 ** 20;

export const COMPRESSED_SUFFIX = /\.(?:gz|zst)$/;

export const isCompressed = (file: string): boolean => file.endsWith('.gz') || file.endsWith('.zst');

/** A file that is cut short gives the lines that it has. */
function unpack(format: 'gzip' | 'zstd', packed: Buffer): Buffer {
  // Loaded on first use: most histories have no compressed log.
  const {gunzipSync, zstdDecompressSync, constants} = process.getBuiltinModule('node:zlib');
  const limits = {maxOutputLength: MAX_EXPANDED_BYTES, chunkSize: CHUNK_BYTES};
  return format === 'gzip'
    ? gunzipSync(packed, {...limits, finishFlush: constants.Z_SYNC_FLUSH})
    : zstdDecompressSync(packed, {...limits, finishFlush: constants.ZSTD_e_flush});
}

/** The content of a `.gz` or `.zst` file. Throws, with the cause, when it is damaged or past the limit. */
export function expand(file: string, packed: Buffer): Buffer {
  const format = file.endsWith('.gz') ? 'gzip' : 'zstd';
  try {
    return unpack(format, packed);
  } catch (cause) {
    if (cause instanceof RangeError)
      throw new RangeError(`expands past the limit of ${MAX_EXPANDED_BYTES / 2 ** 20} MB`);
    throw new Error(`not valid ${format}: ${describeError(cause)}`, {cause});
  }
}
