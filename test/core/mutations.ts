import {readFileSync} from 'node:fs';
import * as fc from 'fast-check';
import {packageFile} from '../../source/base/package-files.js';
import {discover} from '../../source/formats/discover.js';
import {type Fields} from '../support/records.js';

export const fixtureLogs = discover([packageFile('fixtures')])
  .files.filter(({role, client}) => role === 'log' && client === 'claude-code')
  .map(({path}) => readFileSync(path));

export const fixtureLines = fixtureLogs
  .flatMap((bytes) => bytes.toString().split('\n'))
  .filter((line) => line.endsWith('}'));

/** Every place in a value that holds a field or an item. */
const slotsOf = (value: unknown): Array<[Fields, string]> =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, inner]): Array<[Fields, string]> => [
        [value as Fields, key],
        ...slotsOf(inner),
      ])
    : [];

const oddValue = fc.oneof(
  fc.jsonValue({maxDepth: 2}),
  fc.constantFrom(undefined, '', '__proto__', 'x'.repeat(3000), -1, 1e300),
);

/** One of these records with up to three fields changed to anything. */
export const mutationsOf = (lines: readonly string[]): fc.Arbitrary<Fields> =>
  fc.tuple(fc.constantFrom(...lines), fc.array(fc.tuple(fc.nat(), oddValue), {maxLength: 3})).map(([line, changes]) => {
    const value = JSON.parse(line) as Fields;
    const slots = slotsOf(value);
    for (const [index, odd] of changes) {
      const [holder, key] = slots[index % slots.length]!;
      holder[key] = odd;
    }
    return value;
  });

export const mutatedRecord = mutationsOf(fixtureLines);
