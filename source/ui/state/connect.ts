import {isDeepStrictEqual} from 'node:util';
import {type Flags} from '../../commands/flags.js';
import {type RunningClient} from '../../formats/running.js';
import {type Explorer} from '../../store/explorer.js';
import {Loader} from './loader.js';
import {initialState, type Settings} from './state.js';
import {Store, type Outside} from './store.js';

const POLL_MS = 300;

export type Logs = {
  readonly explorer: Explorer;
  /** Asked several times a second, because no file changes when a client is killed. */
  readonly running?: () => readonly RunningClient[];
  /** Stands in when the default places hold no logs. */
  readonly fallback?: {readonly lookedIn: readonly string[]; readonly openDemo: () => Explorer};
};

/** A store that is fed by the logs. */
export function connect(
  {explorer, running, fallback}: Logs,
  flags: Flags,
  settings: Settings,
  perform: Outside['perform'],
): Store {
  let loader: Loader;
  const store = new Store(initialState(settings), {load: (state) => loader.load(state), perform});

  function watch(source: Explorer): void {
    loader = new Loader(source, flags, store.dispatch);
    let mayFallBack = source === explorer;
    source.watch((status) => {
      const isSettled = status.sessions.length > 0 || status.progress === undefined;
      const isEmpty = mayFallBack && isSettled && status.sessions.length === 0;
      if (isSettled) mayFallBack = false;
      if (!fallback || !isEmpty) return store.dispatch({type: 'data', data: {status, now: Date.now()}});
      void source.close();
      store.dispatch({type: 'data', data: {isDemo: true, lookedIn: fallback.lookedIn}});
      watch(fallback.openDemo());
    });
  }

  let known: readonly RunningClient[] = [];
  function poll(): void {
    const found = running!();
    if (!isDeepStrictEqual(found, known)) store.dispatch({type: 'data', data: {running: found, now: Date.now()}});
    known = found;
    setTimeout(poll, POLL_MS).unref();
  }

  watch(explorer);
  if (running) poll();
  return store;
}
