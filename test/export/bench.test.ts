import {expect, test} from 'vitest';
import {generate} from '../../bench/generate.js';
import {drawQueries, withTypo} from '../../bench/queries.js';
import {Random} from '../../bench/random.js';
import {SHAPES} from '../../bench/shapes.js';
import {type History} from '../../source/analysis/history.js';
import {openHistory} from '../../source/analysis/memory-history.js';
import {user} from '../support/records.js';
import {inHome, OTHER_SESSION, SESSION, writeSession} from '../support/world.js';

function generated(shape: string, name: string, seed = 1): History {
  generate(inHome(name), SHAPES.get(shape)!, 1e6, seed);
  return openHistory([inHome(name, 'projects')]);
}

test.each(['mixed', 'requests'])('%s logs follow their seed, and every line of them is understood', async (shape) => {
  const history = generated(shape, 'a');
  const sessions = await history.sessions();
  const figures = async (other: History): Promise<unknown> =>
    (await other.sessions()).map((session) => ({...session, configFolder: undefined}));
  expect(await figures(generated(shape, 'b'))).toEqual(await figures(history));
  expect(await figures(generated(shape, 'c', 2))).not.toEqual(await figures(history));
  for (const {id, hookRuns, unreadLines, costUsd} of sessions) {
    expect([hookRuns > 0, costUsd! > 0, unreadLines]).toEqual([true, true, 0]);
    expect((await history.session(id)).main.rows.map(({kind}) => kind)).not.toContain('unknown');
  }
});

test('each shape is what its name says', async () => {
  expect((await generated('small', 'a').sessions()).length).toBeGreaterThan(50);
  expect(await generated('huge', 'b').sessions()).toHaveLength(1);
  expect(await generated('subagents', 'c').sessions()).toMatchObject([{subagents: 500}]);
});

test('a query is drawn only from what one session alone has', async () => {
  writeSession([user('Check shared rounding')]);
  writeSession([user('a sharedValue')], OTHER_SESSION);
  expect(await drawQueries(openHistory(), 10, new Random(1))).toMatchObject([
    {text: 'rounding', sessionId: SESSION},
    {text: 'check shared rounding', sessionId: SESSION},
  ]);
});

test('a typo always changes the longest word, by one letter at most in length', () => {
  const random = new Random(1);
  const typed = Array.from({length: 200}, () => withTypo('the balloon up', random));
  expect(typed).not.toContain('the balloon up');
  expect(new Set(typed.map((text) => /^the (\w+) up$/.exec(text)?.[1]?.length))).toEqual(new Set([6, 7, 8]));
});
