import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {errorCode} from './input-error.js';

/** `elsewhere` is on another machine or in a container, where it cannot be checked. */
export type ProcessState = 'alive' | 'gone' | 'elsewhere';

/** Process ids are reused, so a process is also known by when it started. */
export type ProcessIdentity = {
  readonly pid: number;
  /** On Linux, the start time in clock ticks since boot. */
  readonly startTicks?: string;
  /** A time at which the process was already running. */
  readonly seenAt?: number;
};

/** The fields of `/proc/PID/stat` from the state on. The name before them may hold spaces and brackets. */
function statFields(pid: number): string[] | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  } catch {
    return undefined;
  }
}

const START_TICKS_FIELD = 19;

function exists(pid: number): boolean {
  try {
    // Signal 0 sends nothing: it only asks whether the process is there.
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

function startTimeOf(pid: number): number {
  try {
    const env = {...process.env, LC_ALL: 'C'};
    return Date.parse(execFileSync('ps', ['-o', 'lstart=', '-p', String(pid)], {env, encoding: 'utf8', stdio: 'pipe'}));
  } catch {
    return Number.NaN;
  }
}

/** Asking `ps` is slow, so each process is asked about once. */
const startTimes = new Map<string, number>();

export function isAlive({pid, startTicks, seenAt}: ProcessIdentity): boolean {
  if (process.platform === 'linux') {
    const fields = statFields(pid);
    return fields !== undefined && fields[0] !== 'Z' && (!startTicks || fields[START_TICKS_FIELD] === startTicks);
  }
  if (!exists(pid)) return false;
  if (process.platform === 'win32' || seenAt === undefined) return true;
  return !(startTimes.getOrInsertComputed(`${pid}@${seenAt}`, () => startTimeOf(pid)) > seenAt);
}
