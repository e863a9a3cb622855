import fc from 'fast-check';
import {expect, test} from 'vitest';
import {type Entry} from '../../source/formats/entry.js';
import {packOutline, unpackOutline} from '../../source/store/outline-codec.js';

test('an outline comes back as it was packed', () => {
  const entry = fc.record(
    {
      kind: fc.constant('prompt'),
      file: fc.constant('log'),
      text: fc.string({unit: 'binary'}),
      line: fc.nat(),
      offset: fc.integer({min: 0, max: 2 ** 40}),
      at: fc.integer({min: 0, max: 2 ** 42}),
      uuid: fc.constantFrom('a', 'b'),
    },
    {requiredKeys: ['kind', 'file', 'text', 'line', 'offset']},
  );
  fc.assert(
    fc.property(fc.array(entry), (entries) => {
      expect(unpackOutline(packOutline(structuredClone(entries) as Entry[]), 'log')).toEqual(entries);
    }),
    {seed: 1},
  );
});
