// Which files each stored session came from, so that nothing of a deleted log stays in the index.
import {isFile} from '../base/files/folders.js';
import {type ListedSession} from '../session/session-list.js';
import {type Database} from './database.js';
import {removeText} from './search/text-table.js';

type StoredSession = readonly [id: string, stamp: string, paths: string[]];

// Steps from name to name through the table's key, which spares an index by session.
const DELETE_FACETS = `
  WITH RECURSIVE names (name) AS (
    SELECT min(name) FROM facets UNION ALL
    SELECT (SELECT min(name) FROM facets WHERE name > names.name) FROM names WHERE name NOT NULL)
  DELETE FROM facets WHERE name IN names AND key IN (SELECT value FROM json_each(?))`;

const storedSessions = (database: Database, ids: readonly string[]): StoredSession[] =>
  database.list(
    'json_array(sessions.id, stamp, json(paths))',
    'json_each(?) AS wanted CROSS JOIN sessions ON sessions.id = wanted.value',
    JSON.stringify(ids),
  );

/** Inside the transaction that stores something of these sessions. Values from their earlier versions are dropped. */
export function noteSessions(database: Database, sessions: readonly ListedSession[]): void {
  const stored = new Map(
    storedSessions(
      database,
      sessions.map(({id}) => id),
    ).map((row) => [row[0], row]),
  );
  const changed = sessions.filter(({id, stamp}) => stored.get(id)?.[1] !== stamp);
  const outdated = changed.map(({id}) => id).filter((id) => stored.has(id));
  if (outdated.length > 0) database.run(DELETE_FACETS, JSON.stringify(outdated));
  const rows = changed.map(({id, stamp, parts}) => {
    const paths = new Set([...(stored.get(id)?.[2] ?? []), ...parts.map(({file}) => file.path)]);
    return [id, stamp, [...paths]];
  });
  database.run(
    'INSERT OR REPLACE INTO sessions SELECT value ->> 0, value ->> 1, value -> 2 FROM json_each(?)',
    JSON.stringify(rows),
  );
}

/** The stored sessions that are not among `listed`. `expected` is how many of those are known to be stored. */
function unlisted(database: Database, listed: ReadonlyMap<string, unknown>, expected: number): string[] {
  if (database.value('SELECT count(*) FROM sessions') === expected) return [];
  return database.list<string>('json_quote(id)', 'sessions').filter((id) => !listed.has(id));
}

/** Forgets each session that has lost a file, whichever sources it was read for. */
export function forgetDeleted(
  database: Database,
  listed: ReadonlyMap<string, ListedSession>,
  changed: readonly ListedSession[],
): void {
  const suspects = storedSessions(
    database,
    changed.map(({id}) => id),
  );
  const others = storedSessions(database, unlisted(database, listed, listed.size - changed.length + suspects.length));
  const lost = [...suspects, ...others].filter(([, , paths]) => !paths.every(isFile));
  if (lost.length === 0) return;
  database.transaction(() => {
    database.run(DELETE_FACETS, JSON.stringify(lost.flatMap(([id, , paths]) => [id, ...paths])));
    for (const [id] of lost) {
      removeText(database, id);
      database.run('DELETE FROM sessions WHERE id = ?', id);
    }
    database.advance('forgotten', 1);
  });
}

/** Takes removed text off the disk: out of the terms, by merging them, and out of the journal. */
export function purge(database: Database): boolean {
  const isUnmerged = database.counter('unmerged') > 0;
  if (!isUnmerged && database.counter('forgotten') === 0) return false;
  database.transaction(() => {
    if (isUnmerged) database.exec(`INSERT INTO terms (terms) VALUES ('optimize')`);
    database.run(`DELETE FROM counters WHERE name IN ('forgotten', ?)`, isUnmerged ? 'unmerged' : '');
  });
  database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  return true;
}
