import {type Job, type JobResult} from './session-job.js';

/** The work that can move to another thread. Its code is loaded when it is first needed. */
export const jobs = {
  readSessions: async (job: Job): Promise<JobResult[]> => (await import('./session-job.js')).readSessions(job),
};

export type Jobs = typeof jobs;
