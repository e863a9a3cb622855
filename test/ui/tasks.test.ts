import {expect, test} from 'vitest';
import {demoPresent} from '../../source/analysis/live/present.js';
import {demoSources} from '../../source/store/demo.js';
import {ENTER, openApp, TAB, type Driver} from './app-driver.js';
import {fakeExplorer} from './fake-explorer.js';

const SHIFT_TAB = '\u001B[Z';

const openDemo = (): Promise<Driver> =>
  openApp({columns: 160, rows: 45}, {explorer: fakeExplorer(demoSources()), present: demoPresent});

test.each([
  ['which session needs me', '3w', /needs you 4m +Bash npm run migrate/],
  ['who changed a file, and why', `/file:split.ts${TAB}`, /A coupon can be worth more[^]*order.paidCents/],
  ['what to remove', `7${TAB}`, /What to remove[^]*wiki[^]*What filled/],
  ['whether a hook change helped', `6${SHIFT_TAB}${ENTER}`, /Gate the end of a turn[^]*before/],
  ['what a session left', 'S', /Cap coupon discounts › Summary[^]*pull\/46[^]*Backfill/],
  ['what fills its context', 'C', /CLAUDE.md/],
  ['its plan beside its timeline', 'L', /npm test[^]*╭ Plan[^]*docs\/coupons.md/],
])('the demo shows %s after %j', async (_, keys, shown) => {
  const app = await openDemo();
  await app.press(keys);
  expect(app.screen()).toMatch(shown);
});

test.each([
  ["the week's note", 'Wy', /shop-api[^]*Cap coupon discounts/],
  ["a subagent's command", `/cProfile${ENTER}y`, /^python -m cProfile .* 2026-10-08$/],
])('%s is copied by %j', async (_, keys, text) => {
  const app = await openDemo();
  await app.press(keys);
  expect(app.effects).toMatchObject([{type: 'copy', text: expect.stringMatching(text)}]);
});

test('a Codex script with one call is one line, until bookkeeping is shown', async () => {
  const app = await openDemo();
  await app.press(`.codex${ENTER}g${ENTER}gj`);
  expect(app.cursor()).toMatch(/\d +shell +rg -n \/login src/);
  await app.press('a');
  expect(app.cursor()).toMatch(/└ shell +rg -n/);
});
