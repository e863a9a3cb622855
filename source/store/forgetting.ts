import {type Database} from './database.js';
import {type StoredFile} from './file-table.js';
import {hideDocuments} from './search/term-table.js';

// Steps from name to name through the table's key, which spares an index by session.
const DELETE_FACETS = `
  WITH RECURSIVE names (name) AS (
    SELECT min(name) FROM facets UNION ALL
    SELECT (SELECT min(name) FROM facets WHERE name > names.name) FROM names WHERE name NOT NULL)
  DELETE FROM facets WHERE name IN names AND session IN (SELECT value FROM json_each(?))`;

/** Takes a file out of every layer, inside a transaction. */
export function removeFile(database: Database, path: string): void {
  type Row = Array<StoredFile | null>;
  const [row] = database.list<Row>('json_array(json(usage), json(outline), json(terms))', 'files WHERE path = ?', path);
  for (const [index, layer] of ['usage', 'outline', 'terms'].entries()) {
    database.advance(layer, 1);
    const stored = row?.[index];
    if (!stored) continue;
    if (hideDocuments(database, stored.id)) database.advance('hidden', 1);
    database.run('DELETE FROM outlines WHERE file = ?', stored.id);
    database.run('DELETE FROM progress WHERE file = ?', stored.id);
    database.run(DELETE_FACETS, JSON.stringify(stored.sessions));
    database.advance('removed', 1);
  }
  database.run('DELETE FROM files WHERE path = ?', path);
  database.exec('DELETE FROM memos');
}

/** Takes removed files' words off the disk: out of the terms, by merging them, and out of the journal. */
export function purge(database: Database): boolean {
  if (database.counter('removed') === 0) return false;
  database.transaction(() => {
    if (database.counter('hidden') > 0) database.exec(`INSERT INTO terms (terms) VALUES ('optimize')`);
    database.exec(`DELETE FROM counters WHERE name IN ('hidden', 'removed')`);
  });
  database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  return true;
}
