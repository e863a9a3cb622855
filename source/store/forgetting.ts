import {existsSync} from 'node:fs';
import {type LogFile} from '../logs/discover.js';
import {type Database} from './database.js';
import {hideDocuments} from './search/term-table.js';

/** Takes a file out of every layer, inside a transaction. */
export function removeFile(database: Database, path: string): void {
  type Row = [id: number, layer: string, sessions: string];
  const rows = database.list<Row>(`json_array(id, layer, (brief -> 'sessions') || '')`, 'files WHERE path = ?', path);
  for (const [id, layer, sessions] of rows) {
    if (hideDocuments(database, id)) database.advance('hidden', 1);
    database.run('DELETE FROM outlines WHERE file = ?', id);
    database.run('DELETE FROM facets WHERE session IN (SELECT value FROM json_each(?))', sessions);
    database.run('DELETE FROM files WHERE id = ?', id);
    database.advance(layer, 1);
    database.advance('removed', 1);
  }
}

/** Removes the files that are no longer on the disk, whichever sources they were indexed for. */
export function forgetDeleted(database: Database, found: readonly LogFile[]): void {
  const present = new Set(found.map(({path}) => path));
  const paths = database.list<string>('json_quote(path)', '(SELECT DISTINCT path FROM files)');
  const gone = paths.filter((path) => !present.has(path) && !existsSync(path));
  if (gone.length > 0) database.transaction(() => gone.forEach((path) => removeFile(database, path)));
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
