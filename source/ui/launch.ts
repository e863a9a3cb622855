import {warn} from '../commands/output.js';
import {type Explore} from '../commands/run.js';
import {describeError} from '../logs/input-error.js';
import {defaultRoots} from '../logs/places.js';
import {demoSources} from '../store/demo.js';
import {openExplorer} from '../store/open-explorer.js';

/** Starts the index's thread, then loads Ink beside it. */
export const launch: Explore = async ({sources, flags, selection}) => {
  const explorer = openExplorer(sources);
  const fallback =
    sources.paths.length > 0 ? undefined : {lookedIn: defaultRoots(), openDemo: () => openExplorer(demoSources())};
  // Ink's layout engine would fetch its own inlined WebAssembly, which loads Node's whole HTTP client: 35 ms.
  Reflect.deleteProperty(globalThis, 'fetch');
  try {
    await (await import('./app.js')).runApp({explorer, fallback}, {flags, selection});
  } catch (error) {
    warn(describeError(error));
    // The index survives being stopped at any point, so there is nothing to wait for.
    process.exit(1);
  }
};
