import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import * as z from 'zod/mini';
import {conforms, ruleOf} from '../../source/base/files/conformance.js';
import {classify} from '../../source/formats/claude/classify/record.js';
import * as transcripts from '../../source/formats/claude/transcript-schemas.js';
import * as loggers from '../../source/formats/loggers/schemas.js';
import {assistant} from '../support/records.js';
import {mutatedRecord} from './mutations.js';

const schemas: z.ZodMiniType[] = Object.values({...loggers, ...transcripts});

test('zod accepts whatever conforms, and repairs nothing in it', async () => {
  const rules = schemas.map((schema) => ({schema, rule: ruleOf(schema)}));
  let conforming = 0;
  await fc.assert(
    fc.property(mutatedRecord, (record) => {
      const value = JSON.parse(JSON.stringify(record)) as object;
      for (const {schema} of rules.filter(({rule}) => conforms(rule, value))) {
        conforming++;
        // A field that zod dropped is there as undefined, which only a missing one matches.
        expect(value).toEqual(overlaid(value, z.parse(schema, value)));
      }
    }),
    {seed: 1, numRuns: 1500},
  );
  expect(conforming).toBeGreaterThan(1500);
});

/** Zod's result, with the fields that its schema does not name put back. */
function overlaid(value: unknown, parsed: unknown): unknown {
  if (typeof parsed !== 'object' || parsed === null || parsed === value) return parsed;
  const fields = Object.entries(parsed).map(([key, field]) => [key, overlaid(Object(value)[key], field)]);
  return Array.isArray(parsed) ? fields.map(([, item]) => item) : {...Object(value), ...Object.fromEntries(fields)};
}

test.each<[string, z.ZodMiniType, unknown]>([
  ['a format', z.int(), 1.5],
  ['a check', z.string().check(z.minLength(2)), 'a'],
  ['a check on a wrapper', z.optional(z.string()).check(z.refine(Boolean)), ''],
  ['a strict object', z.strictObject({}), {extra: 1}],
  ['an exclusive union', z.xor([z.string(), z.string()]), 'a'],
  ['a default', z.object({name: z._default(z.string(), 'a')}), {}],
  ['a number too large', z.number(), JSON.parse('1e999')],
])('%s is left to zod', (_name, schema, value) => {
  expect(conforms(ruleOf(schema), value)).toBe(false);
});

test('a block of a new type keeps its text when another field has to be repaired', () => {
  const [body] = classify(assistant({type: 'poem', verse: 'walrus'}, {}, {gitBranch: 7})).bodies;
  expect(body).toMatchObject({kind: 'unknown', text: 'walrus'});
});
