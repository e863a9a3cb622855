// Draws the README's picture from the demo: node scripts/draw-picture.mjs. It needs tmux and a built dist/.
import {execFileSync} from 'node:child_process';
import {mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {terminalSvg} from './terminal-svg.mjs';

const [COLUMNS, ROWS] = [140, 34];
const root = path.resolve(import.meta.dirname, '..');
const home = mkdtempSync(path.join(tmpdir(), 'observer-picture-'));
// An environment of its own keeps the user's logs, cache and time zone out of the picture.
const env = {PATH: process.env.PATH, HOME: home, TZ: 'UTC', LANG: 'C.UTF-8', TERM: 'xterm-256color'};
const tmux = (...args) =>
  execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', path.join(home, 'tmux'), ...args], {env, cwd: home}).toString();

/** The screen, once the last pane has been filled and nothing has changed for a second. */
async function settledScreen() {
  for (let last, tries = 0; tries < 60; tries++) {
    await sleep(1000);
    const screen = tmux('capture-pane', '-p', '-e');
    if (screen === last && screen.includes('matcher')) return screen;
    last = screen;
  }
  throw new Error('The demo did not come on screen');
}

const explorer = [process.execPath, path.join(root, 'dist', 'cli.cjs'), '--demo'];
tmux('new-session', '-d', '-x', String(COLUMNS), '-y', String(ROWS), ...explorer);
try {
  writeFileSync(path.join(root, 'docs', 'picture.svg'), await terminalSvg(await settledScreen(), COLUMNS, ROWS));
} finally {
  tmux('kill-server');
  rmSync(home, {recursive: true, force: true, maxRetries: 3});
}
