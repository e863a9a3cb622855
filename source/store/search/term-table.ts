import {type Database} from '../database.js';
import {type Documents} from './documents.js';

/** A document's id is its number times this, plus its weight, so that hits are ranked without reading anything. */
export const WEIGHT_COUNT = 4;

/** One statement for them all: FTS5 writes a segment for each statement, and merging those costs more than the terms. */
export function addDocuments(database: Database, files: ReadonlyArray<readonly [file: number, Documents]>): void {
  if (files.length === 0) return;
  const before = database.counter('documents');
  const rows: number[][] = [];
  let start = 1;
  for (const [file, {terms, spans, positions}] of files) {
    const stretch = [before + rows.length, spans.length, file, new Uint8Array(positions.buffer)];
    database.run('INSERT INTO stretches VALUES (?, ?, ?, ?)', ...stretch);
    for (const [weight, offset, length] of spans) {
      rows.push([(before + rows.length) * WEIGHT_COUNT + weight, start + offset, length]);
    }
    start += terms.length;
  }
  database.advance('documents', rows.length);
  database.run(
    'INSERT INTO terms (rowid, text) SELECT value ->> 0, substr(?, value ->> 1, value ->> 2) FROM json_each(?)',
    Buffer.concat(files.map(([, {terms}]) => terms)),
    JSON.stringify(rows),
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
