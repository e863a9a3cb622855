import {crc32} from 'node:zlib';
import {readBytes} from '../base/files/bytes.js';
import {isAppendable, type LogFile} from '../formats/log-file.js';

/** Enough about a file that was read up to `offset` to tell later whether it has only grown. */
export type Seal = {readonly offset: number; readonly inode: number; readonly size: number; readonly checksum: number};

const SEALED_BYTES = 4096;

function checksumOf(file: string, offset: number): number {
  const length = Math.min(offset, SEALED_BYTES);
  return crc32(readBytes(file, offset - length, length), crc32(readBytes(file, 0, length)));
}

/** Undefined for a file that must be read from its start whenever it changes. */
export function sealOf(file: LogFile, offset: number): Seal | undefined {
  const {path, inode, size} = file;
  return offset > 0 && isAppendable(file) ? {offset, inode, size, checksum: checksumOf(path, offset)} : undefined;
}

/** Whether a file that has changed was only appended to. Any doubt means reading it again from the start. */
export function hasOnlyGrown(file: LogFile, seal: Seal | undefined): seal is Seal {
  if (seal?.inode !== file.inode || file.size <= seal.size || file.size < seal.offset) return false;
  if (checksumOf(file.path, seal.offset) !== seal.checksum) return false;
  // A last line with no newline was whole only if a newline is what follows it.
  return /^\n|^.[\r\n]/s.test(readBytes(file.path, seal.offset - 1, 2).toString('latin1'));
}
