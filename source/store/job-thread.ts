import {constants, setPriority} from 'node:os';
import {jobs, type Jobs} from './jobs.js';
import {serve} from './threads.js';

export type JobThread = Jobs & {load(): Promise<void>};

serve(({isBackground}: {isBackground: boolean}): JobThread => {
  // On Linux a priority belongs to the thread; elsewhere this would slow the screen as well.
  if (isBackground && process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);
  return {...jobs, load: async () => void (await import('./session-job.js'))};
});
