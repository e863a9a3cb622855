import {expect, test} from 'vitest';
import {openExplorer} from '../../source/store/open-explorer.js';
import {user} from '../support/records.js';
import {writeSession} from '../support/world.js';
import {snippets} from './support.js';

// When this goes wrong, the test's own process is aborted.
test('the explorer can be closed while its thread is busy in SQLite', async () => {
  writeSession([user('walrus')]);
  for (let round = 0; round < 15; round++) {
    const explorer = openExplorer({paths: []});
    await explorer.sessions();
    const answers = Array.from({length: 200}, () => explorer.facet('usage'));
    await answers[round];
    await explorer.close();
  }
  expect(await snippets('walrus')).toEqual(['walrus']);
});
