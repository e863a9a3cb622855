import {type HeldSession} from './held-session.js';
import {type Job, type JobResult} from './session-job.js';

/** The work that can move to another thread. Its code is loaded when it is first needed. */
export const jobs = {
  readSessions: async (job: Job): Promise<JobResult[]> => (await import('./session-job.js')).readSessions(job),
};

export type Jobs = typeof jobs;

/** The sessions that this thread holds, by id. Jobs use them rather than read the logs again. */
export const heldSessions = new Map<string, HeldSession>();

/** A smaller session is read again sooner than the screen could tell. */
export const WORTH_HOLDING_BYTES = 4 * 2 ** 20;
