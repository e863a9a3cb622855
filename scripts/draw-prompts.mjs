// Draws the sample that the classifier is measured on. Usage: node scripts/draw-prompts.mjs LOGS OUT
// Writes OUT/tuning.json and OUT/kept.json, whose `class` and `signal` fields are then filled in.
import {createHash} from 'node:crypto';
import {writeFileSync} from 'node:fs';
import path from 'node:path';
import {loadSessions, rowsOfKind} from '../dist/library/index.js';

const SEED = 'episodes-1';
const SAMPLE_SIZE = 150;

const [logs, out] = process.argv.slice(2);
const prompts = new Map();
for (const session of loadSessions([logs]).sessions) {
  const rows = rowsOfKind(session.main.rows, 'prompt');
  for (const [index, {text}] of rows.entries()) {
    const rank = createHash('sha256').update(SEED).update(text).digest('hex');
    // Keyed by text, so that a repeated prompt cannot fall in both halves.
    prompts.set(rank, {text, isFirst: index === 0});
  }
}
const sample = [...prompts.keys()]
  .sort()
  .slice(0, SAMPLE_SIZE)
  .map((rank) => ({...prompts.get(rank), class: null, signal: null}));
for (const [half, name] of ['tuning', 'kept'].entries()) {
  const drawn = sample.filter((_, index) => index % 2 === half);
  writeFileSync(path.join(out, `${name}.json`), JSON.stringify(drawn, null, 1));
}
console.log(`${sample.length} of ${prompts.size} distinct prompts`);
