import {expect, test} from 'vitest';
import {assistant, call, hook, record, result, user, type Fields} from '../support/records.js';
import {OTHER_SESSION, writeSession} from '../support/world.js';
import {ENTER, openApp, TAB} from './app-driver.js';
import {writeBillingSession} from './scenarios.js';

const NARROW = {columns: 90, rows: 30};

test("a turn's unknown records are one line, which opens and closes", async () => {
  const noise = (): Fields[] => [1, 2].map((kind) => record(`novelty-${kind}`, {detail: 'plumbing'}));
  writeSession([user('Go'), ...noise(), call('t1'), ...noise(), result('t1'), user('Again'), ...noise()]);
  const app = await openApp(NARROW);
  await app.press(`${ENTER}gj`);
  expect(app.screen()).toMatch(/4 records.*novelty-1, novelty-2[^]*Again[^]*2 records/);
  await app.press(ENTER);
  expect(app.screen().match(/plumbing/g)).toHaveLength(4);
  await app.press('jjjx');
  expect(app.cursor()).toContain('4 records');
});

test('quiet hooks in a row are one line, and one that blocked stands apart', async () => {
  const quiet = ['lint', 'notify', 'sync'].map((name) => hook('Stop', 'f1', `/home/me/.claude/hooks/${name}.sh`));
  writeSession([
    user('Go'),
    assistant('Done.'),
    ...quiet,
    hook('Stop', 'f1', 'gate.sh', {type: 'hook_blocking_error'}),
  ]);
  const app = await openApp(NARROW);
  await app.press(ENTER);
  expect(app.screen()).toMatch(/Stop 3 quiet: lint.sh, notify.sh, sync.sh.*\n.*gate.sh/);
  await app.press(`fnotify${ENTER}`);
  expect(app.cursor()).toContain('hooks/notify.sh');
});

test('each day of a long session has a divider, which the cursor skips', async () => {
  writeSession([
    user('Start', {timestamp: '2026-09-01T22:00:00Z'}),
    user('Go on', {timestamp: '2026-09-04T09:00:00Z'}),
  ]);
  const app = await openApp(NARROW);
  await app.press(`${ENTER}k`);
  expect(app.screen()).toMatch(/── Tue 2026-09-01 ─+ │\n.*Start.*\n.*── Fri 2026-09-04/);
  expect(app.cursor()).toContain('Start');
});

test('the hooks pane hides, and a pane zooms', async () => {
  writeBillingSession();
  const app = await openApp();
  await app.press(`${TAB}${TAB}H`);
  expect(app.screen()).not.toContain('╭ Hooks');
  expect(app.cursor()).toContain('Last answer');
  await app.press('H+');
  expect(app.screen().match(/╭/g)).toHaveLength(1);
  await app.press('+');
  expect(app.screen().match(/╭/g)).toHaveLength(3);
});

test('a fork names its original, and u opens it', async () => {
  const shared = [user('Try an index'), assistant('It helps.')];
  writeSession([...shared, user('Keep it'), assistant('The original goes on.')]);
  writeSession([...shared, user('Try a cache'), assistant('The fork differs.')], OTHER_SESSION);
  const app = await openApp();
  await app.press(ENTER);
  expect(app.screen()).toContain('Forked from aaaaaaaa (u opens it) Try an index');
  await app.press('u');
  expect(app.cursor()).toContain('The original goes on.');
});

test('the search shows the selected hit among its neighbours', async () => {
  writeBillingSession();
  const app = await openApp();
  await app.press('/pennies');
  expect(app.screen()).toMatch(/› surveyor › auditor[^]*Audit it/);
});
