import {appendFileSync, existsSync, readdirSync, renameSync, rmSync, statSync, truncateSync} from 'node:fs';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {openHistory} from '../../source/analysis/memory-history.js';
import {catchUp} from '../../source/recorder/catch-up.js';
import {updateCopy} from '../../source/recorder/copy-file.js';
import {assistant, user, type Fields} from '../support/records.js';
import {inLogs, inSession, SESSION, toJsonl, writeLines} from '../support/world.js';
import {inData, inRun, payloadOf} from './support.js';

const share = fc.double({min: 0, max: 1, noNaN: true});

const step = fc.oneof(
  {weight: 3, arbitrary: fc.record({kind: fc.constant('turn'), padding: fc.nat(300)})},
  {weight: 3, arbitrary: fc.record({kind: fc.constant('stop')})},
  // The recorder is killed when it has written a share of the new bytes, and a later event catches up.
  fc.record({kind: fc.constant('kill'), share}),
  // The client is killed when it has written a share of a line.
  fc.record({kind: fc.constant('tear'), share}),
  fc.record({kind: fc.constant('rewrite'), keeps: fc.array(fc.boolean(), {minLength: 1}), isInPlace: fc.boolean()}),
);

test('any series of appends, rewrites and kills loses no turn that the recorder saw', async () => {
  const property = fc.property(fc.array(step, {maxLength: 16, size: 'max'}), async (steps) => {
    for (const folder of [inData(), inLogs()]) rmSync(folder, {recursive: true, force: true});
    const [source, copy] = [writeLines(inLogs(`${SESSION}.jsonl`), []), inRun('transcript.jsonl')];
    writeLines(inRun('events.jsonl'), [
      {event: 'SessionStart', session_id: SESSION, payload: JSON.parse(payloadOf('SessionStart'))},
    ]);
    let present: Array<{readonly name: string; readonly lines: ReadonlyArray<Fields | string>}> = [];
    const seen = new Set<string>();
    const noteSeen = (): void => present.forEach(({name}) => seen.add(name));

    for (const [index, next] of steps.entries()) {
      if (next.kind === 'turn') {
        const name = `turn ${index}`;
        present.push({name, lines: inSession([user(name), assistant(`${name}.${'x'.repeat(next.padding)}`)])});
        appendFileSync(source, toJsonl(present.at(-1)!.lines));
      } else if (next.kind === 'tear') {
        const line = JSON.stringify(assistant('torn'));
        appendFileSync(source, line.slice(0, next.share * (line.length - 1)));
        updateCopy(source, copy, 'ends');
        noteSeen();
        appendFileSync(source, '\n');
      } else if (next.kind === 'rewrite') {
        present = present.filter((_, at) => next.keeps[at % next.keeps.length]);
        const lines = present.flatMap((turn) => turn.lines);
        renameSync(writeLines(next.isInPlace ? source : `${source}.new`, lines), source);
      } else {
        const [files, before] = [readdirSync(inRun()).length, existsSync(copy) ? statSync(copy).size : 0];
        updateCopy(source, copy, 'ends');
        if (next.kind === 'kill') {
          const from = readdirSync(inRun()).length > files ? 0 : before;
          truncateSync(copy, Math.floor(from + next.share * (statSync(copy).size - from)));
          await catchUp(inData('runs'));
        }
        noteSeen();
      }
    }
    await catchUp(inData('runs'));
    noteSeen();

    const {rows} = (await openHistory([inData('runs')]).session(SESSION)).main;
    const texts = (kind: string): string[] =>
      rows.filter((row) => row.kind === kind).map(({text}) => text.split('.')[0]!);
    expect([texts('prompt'), texts('reply')]).toEqual([[...seen], [...seen]]);
  });
  await fc.assert(property, {seed: 18, numRuns: 150});
});
