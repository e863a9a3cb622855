import {expect, test} from 'vitest';
import {demoPresent} from '../../source/analysis/live/present.js';
import {demoSources} from '../../source/store/demo.js';
import {attachment, user} from '../support/records.js';
import {OTHER_SESSION, writeSession} from '../support/world.js';
import {ENTER, ESC, openApp, TAB} from './app-driver.js';
import {fakeExplorer} from './fake-explorer.js';
import {writeBillingSession} from './scenarios.js';

function writeTwoSessions(): void {
  writeBillingSession();
  writeSession([user('Newer work', {cwd: '/blog', timestamp: new Date().toISOString()})], OTHER_SESSION);
}

const click = (x: number, y: number): string => `\u001B[<0;${x + 1};${y + 1}M`;

test('the newest session is selected, marked as running, and the panes follow the selection', async () => {
  writeTwoSessions();
  const app = await openApp();
  expect(app.cursor()).toContain('● Newer work');
  expect(app.screen()).toContain('working?');
  await app.press('j');
  expect(app.cursor()).not.toContain('●');
  expect(app.screen()).toMatch(/Last answer[^]*Hooks[^]*PreToolUse:Bash +→ tools\/guard.mjs/);
});

test('a narrow terminal shows one pane at a time', async () => {
  writeBillingSession();
  const app = await openApp({columns: 80, rows: 24});
  expect(app.screen()).not.toContain('Last answer');
  await app.press(TAB);
  expect(app.screen()).toContain('Last answer');
  await app.press(TAB);
  expect(app.screen()).not.toContain('Last answer');
  expect(app.cursor()).toContain('guard.mjs');
});

test('the list sorts, ungroups, narrows and shows sessions with no prompt', async () => {
  writeTwoSessions();
  writeSession([attachment('todo_reminder')], 'cccccccc-0000-4000-8000-000000000003');
  const app = await openApp();
  await app.press('d');
  expect(app.screen()).not.toContain('2026-05-01');
  await app.press('a');
  expect(app.screen()).toContain('3 sessions');
  await app.press(`.${ENTER}`);
  expect(app.screen()).toMatch(/1 session\b.*blog/);
  await app.press(`.${ENTER}s3`);
  expect(app.cursor()).toContain('Tidy the billing');
});

test("the command line's selection is honoured, and a wrong id is named", async () => {
  writeTwoSessions();
  expect((await openApp({selection: {project: 'shop'}})).screen()).not.toContain('Newer work');
  expect((await openApp({selection: {session: 'zzz'}})).screen()).toContain('no session has the id zzz');
});

test('a search typed in one burst lands inside a subagent, and esc walks up to the hits', async () => {
  writeTwoSessions();
  const app = await openApp();
  await app.press(`/penniesxx\u007F\u007F${ENTER}`);
  expect(app.screen()).toContain('› surveyor › auditor');
  expect(app.cursor()).toContain('drops pennies');
  await app.press(ESC);
  expect(app.cursor()).toContain('auditor: Audit');
  await app.press(ESC + ESC);
  expect(app.screen()).toMatch(/Search.*1 hit/);
  await app.press('\u0015q');
  expect(app.screen()).toContain('No hits.');
  expect(app.effects).toEqual([]);
});

test('a report narrows to the selected project and session, and its rows lead to the timeline', async () => {
  writeTwoSessions();
  const app = await openApp();
  await app.press('j2');
  expect(app.screen()).toContain('all repositories');
  await app.press(`.${ENTER}`);
  expect(app.screen()).toContain('shop ─╮');
  await app.press(`.this ses${ENTER}`);
  expect(app.screen()).toContain('Tidy the billing module ─╮');
  await app.press('1');
  expect(app.cursor()).toContain('Tidy the billing');
});

test('a click selects and a second opens, until the mouse is turned off', async () => {
  writeTwoSessions();
  const app = await openApp();
  await app.press(click(5, 7));
  expect(app.cursor()).toContain('Tidy the billing');
  await app.press(click(5, 7));
  expect(app.cursor()).toContain('Last answer');
  await app.press(`m${click(5, 3)}`);
  expect(app.cursor()).toContain('Last answer');
  await app.press(`m${click(14, 0)}`);
  expect(app.store.snapshot().tab).toBe(1);
});

test('with no logs it says where it looked and opens the demo', async () => {
  const fallback = {
    lookedIn: ['/home/projects'],
    openDemo: () => ({explorer: fakeExplorer(demoSources()), present: demoPresent}),
  };
  const app = await openApp({}, {explorer: fakeExplorer(), fallback});
  expect(app.screen()).toMatch(/synthetic demo[^]*No logs were found in[^]*\/home\/projects/);
  expect(app.cursor()).not.toBe('');
});

test('indexing shows its progress', async () => {
  writeBillingSession();
  const app = await openApp();
  app.store.dispatch({type: 'data', data: {status: {...app.store.snapshot().status!, progress: 0.845}}});
  await app.press();
  expect(app.screen()).toContain('indexing 84%');
});
