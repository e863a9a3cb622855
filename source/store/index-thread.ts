import {type MessagePort} from 'node:worker_threads';
import {type FacetName} from '../analysis/facets.js';
import {type History, type SessionFacet} from '../analysis/history.js';
import {type Selection} from '../analysis/selection.js';
import {type ListedSession} from '../session/session-list.js';
import {type SearchableHistory, type Sources} from './explorer.js';
import {type Jobs} from './jobs.js';
import {LiveIndex} from './live-index.js';
import {connectTo, serve} from './threads.js';

export type IndexService = Pick<SearchableHistory, 'search'> &
  Pick<History, 'configuration'> & {
    /** Sends every `StatusChange` to the port, from the first. `screen` offers `Jobs` for sessions that it holds. */
    start(port: MessagePort, screen: MessagePort): void;
    /** The app is on screen: the whole index may now be built. */
    proceed(): void;
    find(id: string): Promise<ListedSession>;
    /** Says that the screen holds a session, until the matching `hide`. */
    show(id: string): void;
    hide(id: string): void;
    facet(name: FacetName, selection?: Selection): Promise<Array<SessionFacet<FacetName>>>;
  };

/** Long enough for the first frames to be drawn. */
const HEAD_START_MS = 100;

serve((sources: Sources): IndexService => {
  let live: LiveIndex;
  let proceed: () => void;
  const isOnScreen = new Promise<void>((resolve) => (proceed = resolve));
  return {
    start(port, screen) {
      const remote = connectTo<Jobs>(screen);
      live = new LiveIndex(sources, {readSessions: (job) => remote.readSessions(job)}, (change) =>
        port.postMessage(change),
      );
      void live.run(isOnScreen);
    },
    proceed() {
      setTimeout(() => {
        proceed();
        // Loads and warms the search code before the first key.
        live.index.use((index) => index.search('session', {limit: 3})).catch(() => {});
      }, HEAD_START_MS);
    },
    find: (id) => live.index.use(({history}) => history.find(id)),
    show: (id) => live.router.show(id),
    hide: (id) => live.router.hide(id),
    async facet(name, selection) {
      // A total waits for every session, rather than show a part as if it were the whole.
      proceed();
      if (selection?.session === undefined) await live.synced;
      return live.index.use(({history}) => history.facet(name, selection));
    },
    configuration: (project, origin) => live.index.use(({history}) => history.configuration(project, origin)),
    search: (query, options) => live.index.use((index) => index.search(query, options)),
  };
});
