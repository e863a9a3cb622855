import {closeSync, mkdirSync, openSync, readFileSync, rmSync, statSync} from 'node:fs';
import path from 'node:path';
import {DatabaseSync, type StatementSync} from 'node:sqlite';
import {cacheFolder} from '../base/app-folders.js';
import {namesIn} from '../base/files/folders.js';
import {packageFile} from '../base/package-files.js';

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, stamp TEXT, paths TEXT);
  CREATE TABLE IF NOT EXISTS facets (name TEXT, key TEXT, stamp TEXT, value TEXT, PRIMARY KEY (name, key));
  CREATE TABLE IF NOT EXISTS texts (session TEXT PRIMARY KEY, stamp TEXT, at INTEGER, files TEXT);
  CREATE INDEX IF NOT EXISTS text_stamps ON texts (session, stamp, at);
  CREATE TABLE IF NOT EXISTS chunks (first INTEGER PRIMARY KEY, count INTEGER, session TEXT, path TEXT, positions BLOB);
  CREATE INDEX IF NOT EXISTS chunks_by_session ON chunks (session, path, count);
  CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, value INTEGER);
  CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5 (
    text, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii');
  CREATE VIRTUAL TABLE IF NOT EXISTS vocabulary USING fts5vocab (terms, 'row');
  INSERT INTO terms (terms, rank) VALUES ('hashsize', 16000000), ('automerge', 0), ('crisismerge', 128);
  PRAGMA user_version = 1;`;

const LOCK_WAIT_MS = 60_000;
/** Another build's index may still be in use, so it goes only when nothing has written to it for a week. */
const KEPT_UNUSED_MS = 7 * 24 * 3_600_000;

type Parameter = string | number | Uint8Array | null;

/** The build hashes the indexing code, so a change to what wrote an index makes a new one. */
const indexName = (): string => `index-${readFileSync(packageFile('dist', 'index-key.txt'), 'utf8').trim()}.db`;

function removeIndexes(isRemoved: (index: string) => boolean): void {
  const names = namesIn(cacheFolder()).filter((name) => name.startsWith('index-'));
  const removed = names.filter((name) => isRemoved(name.replace(/-(?:wal|shm|journal)$/, '')));
  for (const name of removed) rmSync(path.join(cacheFolder(), name), {force: true, recursive: true});
}

const isAbandoned = (index: string): boolean =>
  Date.now() - (statSync(path.join(cacheFolder(), index), {throwIfNoEntry: false})?.mtimeMs ?? 0) > KEPT_UNUSED_MS;

/** One connection. Lists come back as one JSON text, which is several times faster than rows through the binding. */
export class Database {
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  private constructor(file: string) {
    this.#connection = new DatabaseSync(file, {returnArrays: true});
    this.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
      PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 2000; PRAGMA cache_size = 32`);
    if (this.value('PRAGMA user_version') !== 0) return;
    // Merging the terms writes them anew, and the file would otherwise keep the room of both copies.
    this.exec('PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL');
    this.transaction(() => this.exec(SCHEMA));
  }

  static inCache({isFresh}: {isFresh: boolean}): Database {
    const name = indexName();
    mkdirSync(cacheFolder(), {recursive: true, mode: 0o700});
    removeIndexes((index) => (index === name ? isFresh : isAbandoned(index)));
    // SQLite gives its side files the mode of this one.
    closeSync(openSync(path.join(cacheFolder(), name), 'a', 0o600));
    return new Database(path.join(cacheFolder(), name));
  }

  /** An index that could not be finished must not keep the last of a full disk. */
  static inPlaceOfCache(): Database {
    try {
      removeIndexes((index) => index === indexName());
    } catch {
      // The folder cannot be written.
    }
    return Database.inMemory();
  }

  static inMemory(): Database {
    return new Database(':memory:');
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  run(sql: string, ...parameters: Parameter[]): void {
    this.#statement(sql).run(...parameters);
  }

  /** The first column of the first row. */
  value<Value = number>(sql: string, ...parameters: Parameter[]): Value | undefined {
    const row = this.#statement(sql).get(...parameters) as [Value | null] | undefined;
    return row?.[0] ?? undefined;
  }

  /** `item` is an SQL expression that gives one item as JSON text. */
  list<Item>(item: string, from: string, ...parameters: Parameter[]): Item[] {
    return JSON.parse(
      `[${this.value<string>(`SELECT group_concat(${item}) FROM ${from}`, ...parameters) ?? ''}]`,
    ) as Item[];
  }

  transaction<Result>(work: () => Result): Result {
    this.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } finally {
      if (this.#connection.isTransaction) this.exec('ROLLBACK');
    }
  }

  /** Folds the journal into the index, if this connection wrote any, so that the process may end at once. */
  settle(): void {
    if (this.value('SELECT total_changes()')! > 0)
      this.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
  }

  /** Adds to a named counter, and returns what it held. */
  advance(name: string, by: number): number {
    const before = this.counter(name);
    this.run('INSERT OR REPLACE INTO counters VALUES (?, ?)', name, before + by);
    return before;
  }

  counter(name: string): number {
    return this.value('SELECT value FROM counters WHERE name = ?', name) ?? 0;
  }

  #statement(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#connection.prepare(sql));
  }
}
