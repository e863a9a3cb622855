import {render} from 'ink';
import {type Invocation} from '../commands/command.js';
import {AppView} from './components/app-view.js';
import {windowTitle} from './panes/header.js';
import {connect, type Logs} from './state/connect.js';
import {effectRunner} from './terminal/effects.js';
import {inputReader} from './terminal/input.js';
import {Terminal} from './terminal/terminal.js';
import {themeFor} from './theme.js';

/** Runs the app. Quitting ends the process, so this settles only when the app fails. */
export async function runApp(logs: Logs, {flags, selection}: Pick<Invocation, 'flags' | 'selection'>): Promise<void> {
  const terminal = new Terminal();
  const size = () => ({columns: terminal.columns, rows: terminal.rows}) as const;
  const settings = {
    ...size(),
    selection,
    workingFolder: process.cwd(),
    isDemo: flags.demo ?? false,
    showsAll: flags.all ?? false,
    usesMouse: flags.mouse ?? true,
    ringsBell: flags.bell ?? false,
  };
  const store = connect(logs, flags, settings, effectRunner(terminal));
  store.subscribe(() => {
    terminal.useMouse(store.snapshot().usesMouse);
    terminal.setTitle(windowTitle(store.snapshot()));
  });
  process.stdout.on('resize', () => store.dispatch({type: 'data', data: size()}));
  process.stdin.setEncoding('utf8').on('data', inputReader(store.input));

  terminal.take();
  // The list is usually there by now, and a first frame without it would only delay it.
  await new Promise<void>(store.subscribe);
  // `debug` makes Ink write each frame whole and at once, also where CI is set; the terminal sends what changed.
  const ink = render(<AppView store={store} theme={themeFor(process.env)} />, {
    stdout: terminal as unknown as NodeJS.WriteStream,
    debug: true,
    patchConsole: false,
    exitOnCtrlC: false,
  });
  try {
    await new Promise((resolve, reject) => {
      process.on('uncaughtException', reject);
      ink.waitUntilExit().then(resolve, reject);
    });
  } finally {
    terminal.release();
  }
}
