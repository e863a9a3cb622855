import {type FacetTask} from './facet-job.js';
import {type ReadResult, type ReadTask} from './read-job.js';

/** The work that can move to another thread. Each job's code is loaded when it is first needed. */
export const jobs = {
  readFiles: async (tasks: readonly ReadTask[]): Promise<ReadResult[]> =>
    (await import('./read-job.js')).readFiles(tasks),
  computeFacets: async (tasks: readonly FacetTask[]): Promise<string[][]> =>
    (await import('./facet-job.js')).computeFacets(tasks),
};

export type Jobs = typeof jobs;
