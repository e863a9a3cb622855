import {MessageChannel, type MessagePort} from 'node:worker_threads';
import {transfer} from 'comlink';
import {type FacetName} from '../analysis/facets.js';
import {type SessionFacet} from '../analysis/history.js';
import {select, type Selection} from '../analysis/selection.js';
import {describeError} from '../base/input-error.js';
import {checkPaths} from '../formats/discover.js';
import {type Explorer, type Sources} from './explorer.js';
import {type IndexService} from './index-thread.js';
import {jobs} from './jobs.js';
import {type ScreenReader} from './screen-reader.js';
import {StatusFeed} from './status-feed.js';
import {type StatusChange} from './status-sender.js';
import {offerOn, startThread} from './threads.js';

const handedOver = (port: MessagePort): MessagePort => transfer(port, [port as never]);

/** Starts the index on its own thread. A bad path is an `InputError`. */
export function openExplorer(sources: Sources): Explorer {
  checkPaths(sources.paths);
  const thread = startThread<IndexService>('index-thread', sources);
  const {call} = thread;
  const feed = new StatusFeed();
  const {port1, port2} = new MessageChannel();
  const screenJobs = new MessageChannel();
  port1.on('message', (change: StatusChange) => feed.apply(change));
  offerOn(screenJobs.port1, jobs);
  const reportFailure = (error: unknown): void =>
    feed.apply({changed: [], removed: [], problems: [{file: 'index', message: describeError(error)}]});
  call((remote) => remote.start(handedOver(port2), handedOver(screenJobs.port2))).catch(reportFailure);
  const reader = async (): Promise<ScreenReader> => new (await import('./screen-reader.js')).ScreenReader(thread, feed);

  return {
    watch(listener) {
      call((remote) => remote.proceed()).catch(reportFailure);
      return feed.subscribe(listener);
    },
    follow(id, listener, onProgress) {
      const ending = new AbortController();
      const {signal} = ending;
      void reader().then((opened) =>
        opened.follow(id, signal, (update) => signal.aborted || listener(update), onProgress),
      );
      return () => ending.abort();
    },
    sessions: async (selection = {}) => select((await feed.current()).sessions, selection),
    problems: async () => [...(await feed.current()).problems],
    facet: <Name extends FacetName>(name: Name, selection?: Selection) =>
      call((remote) => remote.facet(name, selection)) as Promise<Array<SessionFacet<Name>>>,
    search: (query, options) => call((remote) => remote.search(query, options)),
    configuration: (project, {client, configFolder} = {}) =>
      call((remote) => remote.configuration(project, {client, configFolder})),
    session: async (id, onProgress) => (await reader()).session(id, onProgress),
    async close() {
      port1.close();
      screenJobs.port1.close();
      await thread.stop();
    },
  };
}
