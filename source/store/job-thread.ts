import {constants, setPriority} from 'node:os';
import {setFlagsFromString} from 'node:v8';
import {jobs} from './jobs.js';
import {serve} from './threads.js';

/**
 * Each thread optimises the same code anew, on cores that are all busy: a quarter of a first index. The flags hold for
 * the whole process, so they are not set beside the screen.
 */
function compileLess(): void {
  setFlagsFromString('--no-turbo-inlining');
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=600000');
}

serve(({isBackground}: {isBackground: boolean}) => {
  // On Linux a priority belongs to the thread; elsewhere this would slow the screen as well.
  if (isBackground && process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);
  if (!isBackground) compileLess();
  return jobs;
});
