import {type Database} from '../database.js';
import {type Documents} from './documents.js';

/** A document's id is its number times this, plus its weight, so that hits are ranked without reading anything. */
export const WEIGHT_COUNT = 4;

/** Consecutive documents of one file of one session. */
export type Chunk = Documents & {readonly session: string; readonly path: string};

/** One statement for them all: FTS5 writes a segment for each statement, and merging those costs more than the terms. */
export function addDocuments(database: Database, chunks: readonly Chunk[]): void {
  if (chunks.length === 0) return;
  const before = database.counter('documents');
  const rows: bigint[] = [];
  let base = 1;
  for (const {session, path, terms, spans, positions} of chunks) {
    const chunk = [before + rows.length, spans.length / 2, session, path, new Uint8Array(positions.buffer)];
    database.run('INSERT INTO chunks VALUES (?, ?, ?, ?, ?)', ...chunk);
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
    Buffer.concat(chunks.map(({terms}) => terms)),
    `[${rows.join()}]`,
  );
}

/** Those of one file of a session, or of all. Their words stay on the disk until the terms are merged. */
export function removeDocuments(database: Database, session: string, path: string | null = null): void {
  const chosen = 'chunks WHERE session = ?1 AND path = ifnull(?2, path)';
  for (const [first, count] of database.list<[number, number]>('json_array(first, count)', chosen, session, path)) {
    database.run(
      'DELETE FROM terms WHERE rowid IN (SELECT id FROM terms_docsize WHERE id >= ? AND id < ?)',
      first * WEIGHT_COUNT,
      (first + count) * WEIGHT_COUNT,
    );
    database.advance('unmerged', 1);
  }
  database.run(`DELETE FROM ${chosen}`, session, path);
}
