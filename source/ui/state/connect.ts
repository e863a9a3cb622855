import {isDeepStrictEqual} from 'node:util';
import {type Present} from '../../analysis/live/present.js';
import {type Flags} from '../../commands/flags.js';
import {type Explorer, type ExplorerStatus} from '../../store/explorer.js';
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
  readonly fallback?: Fallback;
};

/** The demo stands in until the default places hold a log. */
type Fallback = {readonly lookedIn: readonly string[]; readonly openDemo: () => Logs};

/** A store that is fed by the logs, the running clients and the clock. */
export function connect(own: Logs, flags: Flags, settings: StartOptions, perform: Outside['perform']): Store {
  let logs = own;
  let {fallback} = own;
  let loader: Loader;
  let known = logs.present();
  const store = new Store(initialState(settings, known), {load: (state) => loader.load(state), perform});

  function turnTo(next: Logs): void {
    logs = next;
    loader = new Loader(next.explorer, flags, (action) => logs === next && store.dispatch(action));
  }

  const tell = (status: ExplorerStatus): void =>
    store.dispatch({type: 'data', data: {status, ...(known = logs.present())}});

  function enterDemo({openDemo, lookedIn}: Fallback): void {
    const demo = openDemo();
    turnTo(demo);
    store.dispatch({type: 'data', data: {isDemo: true, lookedIn}});
    demo.explorer.watch((status) => logs === demo && tell(status));
  }

  function leaveDemo(): void {
    void logs.explorer.close();
    turnTo(own);
    store.dispatch({type: 'restart', state: initialState(settings, own.present())});
  }

  turnTo(own);
  own.explorer.watch((status) => {
    if (status.sessions.length > 0) fallback = undefined;
    if (logs !== own && !fallback) leaveDemo();
    if (logs !== own) return;
    if (fallback && status.progress === undefined) enterDemo(fallback);
    else tell(status);
  });
  setInterval(() => {
    const present = logs.present();
    const isSame = present.now - known.now < CLOCK_MS && isDeepStrictEqual(present.running, known.running);
    if (!isSame) store.dispatch({type: 'data', data: (known = present)});
  }, POLL_MS).unref();
  return store;
}
