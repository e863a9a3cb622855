import {isDeepStrictEqual} from 'node:util';
import {type Present} from '../../analysis/live/present.js';
import {type Flags} from '../../commands/flags.js';
import {type Explorer} from '../../store/explorer.js';
import {Loader} from './loader.js';
import {initialState, type StartOptions} from './state.js';
import {Store, type Outside} from './store.js';

/** Clients are polled, because no file changes when one is killed. */
const POLL_MS = 300;
/** How often the ages on screen are brought up to date. */
const CLOCK_MS = 10_000;

export type Logs = {
  readonly explorer: Explorer;
  readonly present: () => Present;
  /** Stands in when the default places hold no logs. */
  readonly fallback?: {readonly lookedIn: readonly string[]; readonly openDemo: () => Logs};
};

/** A store that is fed by the logs, the running clients and the clock. */
export function connect(first: Logs, flags: Flags, settings: StartOptions, perform: Outside['perform']): Store {
  let logs = first;
  let loader: Loader;
  let known = logs.present();
  const store = new Store(initialState(settings, known), {load: (state) => loader.load(state), perform});

  function watch(): void {
    const watched = logs;
    let {fallback} = logs;
    loader = new Loader(logs.explorer, flags, store.dispatch);
    logs.explorer.watch((status) => {
      if (logs !== watched) return;
      if (status.sessions.length > 0) fallback = undefined;
      if (!fallback || status.progress !== undefined) {
        return store.dispatch({type: 'data', data: {status, ...(known = logs.present())}});
      }
      void logs.explorer.close();
      store.dispatch({type: 'data', data: {isDemo: true, lookedIn: fallback.lookedIn}});
      logs = fallback.openDemo();
      watch();
    });
  }

  watch();
  setInterval(() => {
    const present = logs.present();
    const isSame = present.now - known.now < CLOCK_MS && isDeepStrictEqual(present.running, known.running);
    if (!isSame) store.dispatch({type: 'data', data: (known = present)});
  }, POLL_MS).unref();
  return store;
}
