import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {widthOf} from '../../source/base/text/terminal-text.js';
import {demoSources} from '../../source/store/demo.js';
import {KEY_HELP} from '../../source/ui/state/keys.js';
import {type StateAction} from '../../source/ui/state/reducer.js';
import {openApp} from './app-driver.js';
import {fakeExplorer} from './fake-explorer.js';

const keys = KEY_HELP.flatMap(({bindings}) => bindings.flatMap((binding) => binding.keys));
const cell = {x: fc.nat(130), y: fc.nat(40)};
const size = fc.record({columns: fc.integer({min: 1, max: 170}), rows: fc.integer({min: 1, max: 45})});

const action: fc.Arbitrary<StateAction> = fc.oneof(
  {weight: 8, arbitrary: fc.constantFrom(...keys, '漢').map((key) => ({type: 'key', key}) as const)},
  {weight: 5, arbitrary: fc.constantFrom('enter', 'down', 'up', 'esc').map((key) => ({type: 'key', key}) as const)},
  fc.record({type: fc.constant('click'), ...cell}),
  fc.record({type: fc.constant('wheel'), ...cell, direction: fc.constantFrom(1, -1)}),
  fc.record({type: fc.constant('data'), data: size}),
);

test('any keys at any size never crash or overflow the screen', async () => {
  const explorer = fakeExplorer(demoSources());
  const story = fc.property(size, fc.array(action, {minLength: 30, maxLength: 30}), async (start, actions) => {
    const app = await openApp(start, {explorer});
    for (const next of actions) {
      app.store.dispatch(next);
      await app.press();
      const {columns, rows} = app.store.snapshot();
      const lines = app.screen().split('\n');
      expect(lines).toHaveLength(rows);
      expect(lines.filter((line) => widthOf(line) > columns)).toEqual([]);
      expect(lines.filter((line) => line.startsWith('│') && !/[│┃╮╯]$/.test(line))).toEqual([]);
    }
  });
  await fc.assert(story, {seed: 7, numRuns: 15, endOnFailure: true});
});
