// Draws the sample that the classifier is measured on. Usage: node scripts/draw-prompts.mjs LOGS OUT
// Writes the halves OUT/tuning.json and OUT/kept.json, and the next 75 as OUT/fresh.json.
// Their `class` and `signal` fields are then filled in.
import {createHash} from 'node:crypto';
import {writeFileSync} from 'node:fs';
import path from 'node:path';
import {loadSessions, rowsOfKind} from '../dist/library/index.js';

const SEED = 'episodes-1';
const HALF = 75;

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
const drawn = [...prompts.keys()].sort().map((rank) => ({...prompts.get(rank), class: null, signal: null}));
const sample = drawn.slice(0, 2 * HALF);
const sets = {
  tuning: sample.filter((_, index) => index % 2 === 0),
  kept: sample.filter((_, index) => index % 2 === 1),
  fresh: drawn.slice(2 * HALF, 3 * HALF),
};
for (const [name, set] of Object.entries(sets))
  writeFileSync(path.join(out, `${name}.json`), JSON.stringify(set, null, 1));
console.log(`drawn from ${prompts.size} distinct prompts`);
