import {constants, setPriority} from 'node:os';
import {expectWorkOnAllCores} from './v8-flags.js';
import {jobs} from './jobs.js';
import {serve} from './threads.js';

serve(({isBackground}: {isBackground: boolean}) => {
  // On Linux a priority belongs to the thread; elsewhere this would slow the screen as well.
  if (isBackground && process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);
  if (!isBackground) expectWorkOnAllCores();
  return jobs;
});
