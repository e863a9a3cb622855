// Who holds a file's lock, by the kernel's table. Trying the lock instead could keep Codex from taking it.
import {readFileSync, readlinkSync, statfsSync, statSync} from 'node:fs';
import {isAlive} from '../../base/processes.js';
import {type RunningClient} from '../running.js';

const HELD_LOCK = /^\d+: FLOCK +ADVISORY +WRITE (\d+) \w+:\w+:(\d+) /gm;
/** Only the host's namespace sees the locks of every process. */
const HOST_NAMESPACE = 'pid:[4026531836]';
/** NFS, SMB, CIFS, 9P and FUSE, where the holder may be on another machine. */
const SHARED_FILE_SYSTEMS = new Set([0x6969, 0xfe534d42, 0xff534d42, 0x01021997, 0x65735546]);
/** Reading the table blocks for about 10 ms, which is too long to do at every poll. */
const UNLOCKED_FOR_MS = 5000;

type Holder = Pick<RunningClient, 'pid' | 'process'>;

const UNKNOWN: Holder = {pid: 0, process: 'elsewhere'};

const answers = new Map<string, {readonly inode: string; readonly at: number; readonly pid?: number}>();

function pidHolding(file: string): number | undefined {
  const inode = String(statSync(file, {bigint: true}).ino);
  const last = answers.get(file);
  if (last?.inode === inode && (last.pid ? isAlive({pid: last.pid}) : Date.now() - last.at < UNLOCKED_FOR_MS))
    return last.pid;
  const held = readFileSync('/proc/locks', 'utf8')
    .matchAll(HELD_LOCK)
    .find((lock) => lock[2] === inode);
  const pid = held && Number(held[1]);
  answers.set(file, {inode, at: Date.now(), pid});
  return pid;
}

export function holderOf(file: string): Holder {
  if (process.platform !== 'linux') return UNKNOWN;
  try {
    const pid = pidHolding(file);
    if (pid) return {pid, process: 'alive'};
    const seesAll =
      readlinkSync('/proc/self/ns/pid') === HOST_NAMESPACE && !SHARED_FILE_SYSTEMS.has(statfsSync(file).type);
    return seesAll ? {pid: 0, process: 'gone'} : UNKNOWN;
  } catch {
    return UNKNOWN;
  }
}
