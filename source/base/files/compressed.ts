import {createRequire} from 'node:module';
import {MAX_EXPANDED_BYTES} from './limits.js';

export const COMPRESSED_SUFFIX = /\.(?:gz|zst)$/;

export const isCompressed = (file: string): boolean => file.endsWith('.gz') || file.endsWith('.zst');

// Loaded on first use: most histories have no compressed log.
const load = (name: string): unknown => createRequire(import.meta.url)(name);

function checkSize(bytes: number): void {
  if (bytes > MAX_EXPANDED_BYTES) throw new RangeError(`expands past the limit of ${MAX_EXPANDED_BYTES / 2 ** 20} MB`);
}

/** The densest that gzip can pack bytes. */
const GZIP_RATIO = 1032;

function gunzip(packed: Buffer): Buffer {
  const {gunzipSync, constants} = load('node:zlib') as typeof import('node:zlib');
  // The last four bytes give the size, unless the file is cut short.
  const declared = packed.length < 4 ? 0 : packed.readUInt32LE(packed.length - 4);
  const size = declared <= packed.length * GZIP_RATIO ? declared : 0;
  try {
    return gunzipSync(packed, {
      chunkSize: Math.max(Math.min(size, MAX_EXPANDED_BYTES) + 1, constants.Z_DEFAULT_CHUNK),
      maxOutputLength: MAX_EXPANDED_BYTES,
      // A file that is cut short gives the lines that it has.
      finishFlush: constants.Z_SYNC_FLUSH,
    });
  } catch (error) {
    if (error instanceof RangeError) checkSize(Infinity);
    throw new Error(`not valid gzip: ${(error as Error).message}`, {cause: error});
  }
}

/** The decoder moves its whole window for each block, so a wide one takes minutes. Levels up to 19 stay within this. */
const WIDEST_WINDOW = 8 * 2 ** 20;
const ZSTD_MAGIC = 0xfd_2f_b5_28;

/** From the first frame's header. A frame of one segment has its whole content for a window. */
function windowOf(packed: Buffer): number {
  if (packed.length < 16 || packed.readUInt32LE(0) !== ZSTD_MAGIC) return 0;
  const flags = packed[4]!;
  if (!(flags & 0x20)) return 2 ** (10 + (packed[5]! >> 3));
  return flags >> 6 === 3 ? Infinity : flags >> 6 === 2 ? packed.readUInt32LE(5) : 0;
}

function unzstd(packed: Buffer): Buffer {
  if (windowOf(packed) > WIDEST_WINDOW) throw new RangeError('packed with zstd --long or --ultra, which is not read');
  const {Decompress, ZstdErrorCode} = load('fzstd') as typeof import('fzstd');
  const blocks: Uint8Array[] = [];
  let size = 0;
  try {
    new Decompress((block) => {
      checkSize((size += block.length));
      blocks.push(block);
    }).push(packed, true);
  } catch (error) {
    checkSize(size);
    const isCutShort = size > 0 && (error as {code?: unknown}).code === ZstdErrorCode.UnexpectedEOF;
    if (!isCutShort) throw new Error(`not valid zstd: ${(error as Error).message}`, {cause: error});
  }
  return Buffer.concat(blocks, size);
}

/** The content of a `.gz` or `.zst` file. Throws, with the cause, when it is damaged or past the limit. */
export const expand = (file: string, packed: Buffer): Buffer => (file.endsWith('.gz') ? gunzip : unzstd)(packed);
