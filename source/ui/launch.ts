import {demoPresent, realPresent} from '../analysis/live/present.js';
import {describeError} from '../base/input-error.js';
import {warn} from '../commands/output.js';
import {type Explore} from '../commands/run.js';
import {defaultRoots} from '../formats/formats.js';
import {demoSources} from '../store/demo.js';
import {openExplorer} from '../store/open-explorer.js';
import {loadLayoutEngine} from './layout-engine.js';
import {type Logs} from './state/connect.js';

/** Starts the index's thread, then loads Ink beside it. */
export const launch: Explore = async ({sources, flags, selection}) => {
  const explorer = openExplorer(sources);
  const present = flags.demo ? demoPresent : () => realPresent(sources.paths);
  const openDemo = (): Logs => ({explorer: openExplorer(demoSources()), present: demoPresent});
  const fallback = sources.paths.length > 0 ? undefined : {lookedIn: defaultRoots(), openDemo};
  try {
    // Ink reads the engine's constants as it loads.
    await loadLayoutEngine();
    const {runApp} = await import('./app.js');
    await runApp({explorer, present, fallback}, {flags, selection});
  } catch (error) {
    warn(describeError(error));
    // The index survives being stopped at any point, so there is nothing to wait for.
    process.exit(1);
  }
};
