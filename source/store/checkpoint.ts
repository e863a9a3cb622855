import {crc32} from 'node:zlib';
import {readBytes} from '../base/files/lines.js';
import {type LogFile} from '../formats/discover.js';
import {type ReaderState} from '../formats/entry-reader.js';

/** Where reading stopped, with enough about the file to tell later whether it has only grown. */
export type Checkpoint = {
  readonly reader: ReaderState;
  readonly inode: number;
  /** The size when it was read to the end; 0 when reading paused part of the way. */
  readonly size: number;
  readonly sessionId?: string;
  readonly seal: number;
};

const SEALED_BYTES = 4096;

function sealOf(file: string, offset: number): number {
  const length = Math.min(offset, SEALED_BYTES);
  return crc32(readBytes(file, offset - length, length), crc32(readBytes(file, 0, length)));
}

export const checkpointOf = (file: LogFile, reader: ReaderState, isAtEnd: boolean): Checkpoint => ({
  reader,
  inode: file.inode,
  size: isAtEnd ? file.size : 0,
  sessionId: file.sessionId,
  seal: sealOf(file.path, reader.position.offset),
});

/** Whether a file that has changed was only appended to. Any doubt means reading it again from the start. */
export function canResume(file: LogFile, {reader, inode, size, sessionId, seal}: Checkpoint): boolean {
  const {offset} = reader.position;
  const isPlaced = (file.sessionId ?? file.fallbackId ?? reader.owner) !== undefined && sessionId === file.sessionId;
  if (file.role !== 'log' || !isPlaced || offset === 0 || inode !== file.inode) return false;
  if (file.size <= size || file.size < offset || sealOf(file.path, offset) !== seal) return false;
  // A last line with no newline was whole only if a newline is what follows it.
  return /^\n|^.[\r\n]/s.test(readBytes(file.path, offset - 1, 2).toString('latin1'));
}
