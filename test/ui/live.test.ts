import {appendFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {windowTitle} from '../../source/ui/panes/header.js';
import {writeStatus} from '../live/status-file.js';
import {assistant, call, user} from '../support/records.js';
import {inSession, OTHER_SESSION, toJsonl, writeSession} from '../support/world.js';
import {ENTER, openApp} from './app-driver.js';
import {fakeExplorer} from './fake-explorer.js';

function writeTwoSessions(): void {
  writeSession([user('Migrate the shop'), call('t1', 'Bash', {command: 'npm run migrate'})]);
  writeSession([user('Newer post', {cwd: '/blog'}), assistant('Written.')], OTHER_SESSION);
}

test('a session that needs the user rises to the top, is counted, and rings once', async () => {
  writeTwoSessions();
  writeStatus({status: 'busy'});
  const app = await openApp({ringsBell: true});
  expect(app.screen()).toMatch(/1 working[^]*npm run migrate +running/);
  writeStatus({status: 'waiting', statusUpdatedAt: Date.now() - 130_000, tmux: '0:@0.%4'});
  await expect.poll(app.screen, {timeout: 10_000}).toMatch(/1 needs you[^]*Needs you[^]*needs you 2m +Bash/);
  expect(windowTitle(app.store.snapshot())).toBe('◆ 1 needs you · observer-tui');
  await app.press('t');
  expect(app.effects).toEqual([{type: 'bell'}, {type: 'jump', pid: process.pid, tmuxPane: '%4'}]);
});

test('w finds it from another tab and another scope, and what waited before the start does not ring', async () => {
  writeTwoSessions();
  writeStatus({status: 'waiting'});
  const app = await openApp({columns: 80, rows: 24, ringsBell: true});
  expect(app.screen()).toMatch(/7 Usage +◆ 1 needs you/);
  await app.press(`.blog${ENTER}2w`);
  expect(app.cursor()).toContain('◆ Migrate the shop');
  await app.press('t');
  expect(app.screen()).toContain('not running in a tmux pane');
  expect(app.effects).toEqual([]);
});

test("a session's page follows the session as it grows", async () => {
  const file = writeSession([user('Migrate the shop')]);
  const explorer = fakeExplorer();
  const app = await openApp({}, {explorer});
  await app.press('T');
  appendFileSync(file, toJsonl(inSession([user('And the blog')])));
  explorer.reread();
  await expect.poll(app.screen, {timeout: 10_000}).toMatch(/Turns[^]*And the blog/);
});
