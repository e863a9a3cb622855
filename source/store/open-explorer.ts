import {setTimeout as sleep} from 'node:timers/promises';
import {MessageChannel} from 'node:worker_threads';
import {transfer} from 'comlink';
import {type FacetName} from '../analysis/facets.js';
import {type SessionFacet} from '../analysis/history.js';
import {select, type Selection} from '../analysis/selection.js';
import {describeError} from '../base/input-error.js';
import {checkPaths} from '../formats/discover.js';
import {type Explorer, type Followed, type Sources} from './explorer.js';
import {type IndexService} from './index-thread.js';
import {type StatusChange} from './live-index.js';
import {type SessionFollower} from './session-follower.js';
import {StatusFeed} from './status-feed.js';
import {startThread, type Thread} from './threads.js';

const newFollower = async (id: string): Promise<SessionFollower> =>
  new (await import('./session-follower.js')).SessionFollower(id);

async function keepFollowing(
  {call}: Thread<IndexService>,
  feed: StatusFeed,
  id: string,
  signal: AbortSignal,
  tell: (update: Followed) => void,
): Promise<void> {
  let follower: SessionFollower | undefined;
  while (!signal.aborted) {
    const known = feed.summaryOf(id);
    const startedAt = performance.now();
    const isFirst = !follower;
    try {
      const filesAsked = call((remote) => remote.filesOf(id));
      follower ??= await newFollower(id);
      const files = await filesAsked;
      const preview = isFirst && !signal.aborted ? follower.preview(files) : undefined;
      if (preview) tell({session: preview, isWhole: false});
      const session = signal.aborted ? undefined : await follower.update(files, signal);
      if (session) tell({session, isWhole: true});
    } catch (error) {
      follower = undefined;
      tell({error: describeError(error)});
    }
    // A large session that keeps growing may take only part of the screen's time.
    if (!isFirst) await sleep(Math.min(performance.now() - startedAt, 500), undefined, {ref: false});
    await feed.changeOf(id, known, signal);
  }
}

/** Starts the index on its own thread. A bad path is an `InputError`. */
export function openExplorer(sources: Sources): Explorer {
  checkPaths(sources.paths);
  const thread = startThread<IndexService>('index-thread', sources);
  const {call} = thread;
  const feed = new StatusFeed();
  const {port1, port2} = new MessageChannel();
  port1.on('message', (change: StatusChange) => feed.apply(change));
  const reportFailure = (error: unknown): void =>
    feed.apply({changed: [], removed: [], problems: [{file: 'index', message: describeError(error)}]});
  call((remote) => remote.start(transfer(port2, [port2 as never]))).catch(reportFailure);

  return {
    watch(listener) {
      call((remote) => remote.proceed()).catch(reportFailure);
      return feed.subscribe(listener);
    },
    follow(id, listener) {
      const ending = new AbortController();
      void keepFollowing(thread, feed, id, ending.signal, (update) => ending.signal.aborted || listener(update));
      return () => ending.abort();
    },
    sessions: async (selection = {}) => select((await feed.current()).sessions, selection),
    problems: async () => [...(await feed.current()).problems],
    facet: <Name extends FacetName>(name: Name, selection?: Selection) =>
      call((remote) => remote.facet(name, selection)) as Promise<Array<SessionFacet<Name>>>,
    search: (query, options) => call((remote) => remote.search(query, options)),
    configuration: (project) => call((remote) => remote.configuration(project)),
    async session(wanted) {
      const id = await call((remote) => remote.find(wanted));
      return (await (await newFollower(id)).update(await call((remote) => remote.filesOf(id))))!;
    },
    async close() {
      port1.close();
      await thread.stop();
    },
  };
}
