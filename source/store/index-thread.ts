import {type MessagePort} from 'node:worker_threads';
import {type FacetName} from '../analysis/facets.js';
import {type SessionFacet} from '../analysis/history.js';
import {type Selection} from '../analysis/selection.js';
import {type Configuration} from '../formats/configuration.js';
import {type LogFile} from '../formats/discover.js';
import {type Hit, type SearchOptions, type Sources} from './explorer.js';
import {LiveIndex} from './live-index.js';
import {serve} from './threads.js';

export type IndexService = {
  /** Sends every `StatusChange` to the port, from the first. */
  start(port: MessagePort): void;
  /** The app is on screen: the whole index may now be built. */
  proceed(): void;
  find(id: string): Promise<string>;
  filesOf(id: string): Promise<LogFile[]>;
  facet(name: FacetName, selection?: Selection): Promise<Array<SessionFacet<FacetName>>>;
  configuration(project: string | undefined): Promise<Configuration>;
  search(query: string, options?: SearchOptions): Promise<Hit[]>;
};

/** Long enough for the first frames to be drawn. */
const HEAD_START_MS = 100;

serve((sources: Sources): IndexService => {
  let statusPort: MessagePort | undefined;
  let proceed: () => void;
  const isOnScreen = new Promise<void>((resolve) => (proceed = resolve));
  const live = new LiveIndex(sources, (change) => statusPort?.postMessage(change));
  const {index} = live;
  return {
    start(port) {
      statusPort = port;
      void live.run(isOnScreen);
    },
    proceed() {
      setTimeout(() => {
        proceed();
        // Loads and warms the search code before the first key.
        index.use((opened) => opened.search('session', {limit: 3})).catch(() => {});
      }, HEAD_START_MS);
    },
    find: (id) => index.use((opened) => opened.find(id).id),
    filesOf: (id) => index.use((opened) => live.filesOf(opened, id)),
    facet: (name, selection) => index.use((opened) => opened.facet(name, selection)),
    configuration: (project) => index.use((opened) => opened.configuration(project)),
    search: (query, options) => index.use((opened) => opened.search(query, options)),
  };
});
