import {type Explore} from '../commands/run.js';

/** Starts the index's thread, then loads Ink beside it. */
export const launch: Explore = async () => {
  await import('./app.js');
};
