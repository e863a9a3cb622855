import {stripVTControlCharacters} from 'node:util';
import {render} from 'ink-testing-library';
import {onTestFinished, vi} from 'vitest';
import {realPresent} from '../../source/analysis/live/present.js';
import {AppView} from '../../source/ui/components/app-view.js';
import {layoutOf} from '../../source/ui/panes/layout.js';
import {connect, type Logs} from '../../source/ui/state/connect.js';
import {type Effect, type StartOptions} from '../../source/ui/state/state.js';
import {type Store} from '../../source/ui/state/store.js';
import {decodeInput} from '../../source/ui/terminal/input.js';
import {themeFor} from '../../source/ui/theme.js';
import {fakeExplorer} from './fake-explorer.js';

export const [ENTER, ESC, TAB] = ['\r', '\u001B', '\t'];

export type Driver = {
  readonly store: Store;
  readonly effects: readonly Effect[];
  readonly frame: () => string;
  readonly screen: () => string;
  /** The row that the focused pane's cursor is on. */
  readonly cursor: () => string;
  /** Sends the text as one read, and waits until the app is idle. */
  readonly press: (text?: string) => Promise<void>;
};

const tick = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** The whole app but the terminal, over this test's logs. */
export async function openApp(given: Partial<StartOptions> = {}, logs: Partial<Logs> = {}): Promise<Driver> {
  const effects: Effect[] = [];
  const switches = {isDemo: false, showsAll: false, usesMouse: true, ringsBell: false};
  const settings = {
    columns: 120,
    rows: 30,
    selection: {},
    workingFolder: '/nowhere',
    ...switches,
    ...given,
  };
  const store = connect(
    {explorer: fakeExplorer(), present: realPresent, ...logs},
    {},
    settings,
    async (effect) => void effects.push(effect),
  );
  const app = render(<AppView store={store} theme={themeFor({})} />);
  onTestFinished(app.unmount);
  const frame = (): string => app.lastFrame() ?? '';
  const screen = (): string => stripVTControlCharacters(frame());

  async function press(text = ''): Promise<void> {
    const before = store.snapshot();
    store.input(decodeInput(text, true).inputs);
    store.dispatch({type: 'data', data: {}});
    await vi.waitUntil(
      async () => {
        await tick();
        const state = store.snapshot();
        const {panes, sessionId = state.followed?.sessionId} = layoutOf(state);
        await tick();
        return (
          state !== before &&
          state === store.snapshot() &&
          !panes.some(({isLoading}) => isLoading) &&
          sessionId === state.followed?.sessionId
        );
      },
      {timeout: 30_000, interval: 5},
    );
  }

  function cursor(): string {
    const {x, y, width, height} = layoutOf(store.snapshot()).focused.area;
    const rows = screen()
      .split('\n')
      .slice(y, y + height);
    return rows.find((row) => row[x + 1] === '▸')?.slice(x, x + width) ?? '';
  }

  await press();
  return {store, effects, frame, screen, cursor, press};
}
