import {runningClients} from '../analysis/live/running.js';
import {describeError} from '../base/input-error.js';
import {warn} from '../commands/output.js';
import {type Explore} from '../commands/run.js';
import {defaultRoots} from '../formats/formats.js';
import {demoSources} from '../store/demo.js';
import {openExplorer} from '../store/open-explorer.js';
import {loadLayoutEngine} from './layout-engine.js';

/** Starts the index's thread, then loads Ink beside it. */
export const launch: Explore = async ({sources, flags, selection}) => {
  const explorer = openExplorer(sources);
  const fallback =
    sources.paths.length > 0 ? undefined : {lookedIn: defaultRoots(), openDemo: () => openExplorer(demoSources())};
  try {
    const [{runApp}] = await Promise.all([import('./app.js'), loadLayoutEngine()]);
    await runApp({explorer, running: () => runningClients(sources.configFolders), fallback}, {flags, selection});
  } catch (error) {
    warn(describeError(error));
    // The index survives being stopped at any point, so there is nothing to wait for.
    process.exit(1);
  }
};
