import {type Database} from '../database.js';
import {type Documents} from './documents.js';

/** A document's id is its number times this, plus its weight, so that hits are ranked without reading anything. */
export const WEIGHT_COUNT = 4;

/** One statement for them all: FTS5 writes a segment for each statement, and merging those costs more than the terms. */
export function addDocuments(database: Database, files: ReadonlyArray<readonly [file: number, Documents]>): void {
  if (files.length === 0) return;
  const before = database.counter('documents');
  const rows: bigint[] = [];
  let base = 1;
  for (const [file, {terms, spans, positions}] of files) {
    const stretch = [before + rows.length, spans.length / 2, file, new Uint8Array(positions.buffer)];
    database.run('INSERT INTO stretches VALUES (?, ?, ?, ?)', ...stretch);
    for (let index = 0; index < spans.length; index += 2) {
      const start = spans[index - 1] ?? 0;
      // One integer a row, which SQLite takes apart far sooner than a JSON array.
      rows.push((BigInt(base + start) << 32n) + BigInt((spans[index + 1]! - start) * WEIGHT_COUNT + spans[index]!));
    }
    base += terms.length;
  }
  database.advance('documents', rows.length);
  database.run(
    `INSERT INTO terms (rowid, text)
     SELECT (CAST(? AS INTEGER) + key) * ${WEIGHT_COUNT} + value % ${WEIGHT_COUNT},
       substr(?, value >> 32, (value & 0xFFFFFFFF) / ${WEIGHT_COUNT})
     FROM json_each(?)`,
    before,
    Buffer.concat(files.map(([, {terms}]) => terms)),
    `[${rows.join()}]`,
  );
}

/** Returns whether the file had any. Their words stay on the disk until the terms are merged. */
export function hideDocuments(database: Database, file: number): boolean {
  const stretches = database.list<[number, number]>('json_array(first, count)', 'stretches WHERE file = ?', file);
  for (const [first, count] of stretches) {
    database.run(
      'DELETE FROM terms WHERE rowid IN (SELECT id FROM terms_docsize WHERE id >= ? AND id < ?)',
      first * WEIGHT_COUNT,
      (first + count) * WEIGHT_COUNT,
    );
  }
  database.run('DELETE FROM stretches WHERE file = ?', file);
  return stretches.length > 0;
}
