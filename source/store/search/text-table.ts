import {type ListedSession} from '../../session/session-list.js';
import {type Database} from '../database.js';
import {takeUpTo} from '../take-up-to.js';
import {addDocuments, removeDocuments} from './term-table.js';
import {type TextState, type TextUpdate} from './text-update.js';

/** SQLite makes several copies of what one statement inserts. */
const INSERTED_AT_ONCE_BYTES = 8 * 2 ** 20;

export type IndexedText = readonly [session: string, stamp: string, at: number];

/** `before` is what the update was made on top of. */
export type TextChange = {readonly session: ListedSession; readonly before: TextState; readonly update: TextUpdate};

/** Every session that has search terms. */
export const indexedTexts = (database: Database): Map<string, IndexedText> =>
  new Map(database.list<IndexedText>('json_array(session, stamp, at)', 'texts').map((row) => [row[0], row]));

export function textStates(database: Database, ids: readonly string[]): Map<string, TextState> {
  const item = `'[' || json_quote(session) || ',{"stamp":"' || stamp || '","files":' || files || '}]'`;
  const from = 'json_each(?) AS wanted CROSS JOIN texts ON session = wanted.value';
  return new Map(database.list<[string, TextState]>(item, from, JSON.stringify(ids)));
}

/** Inside a transaction. A change is dropped if another process has indexed the session since it was begun. */
export function storeTexts(database: Database, changes: readonly TextChange[]): void {
  const accepted = changes.filter(
    ({session, before}) =>
      database.value<string>('SELECT stamp FROM texts WHERE session = ?', session.id) === before.stamp,
  );
  for (const {session, update} of accepted) {
    for (const path of update.removed) removeDocuments(database, session.id, path);
    const row = [session.id, session.stamp, update.at, JSON.stringify(update.files)];
    database.run('INSERT OR REPLACE INTO texts VALUES (?, ?, ?, ?)', ...row);
  }
  const chunks = accepted.flatMap(({update}) => update.chunks);
  while (chunks.length > 0)
    addDocuments(
      database,
      takeUpTo(chunks, INSERTED_AT_ONCE_BYTES, ({terms}) => terms.length),
    );
}

export function removeText(database: Database, id: string): void {
  removeDocuments(database, id);
  database.run('DELETE FROM texts WHERE session = ?', id);
}
