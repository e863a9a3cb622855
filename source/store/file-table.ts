import {type LogFile} from '../logs/discover.js';
import {type Database} from './database.js';
import {type Depth} from './explorer.js';
import {type FileFacts, type FileProgress, type FileUpdate} from './read-job.js';
import {type Documents, type FileLabels} from './search/documents.js';
import {WEIGHT_COUNT} from './search/searchable.js';

export type StoredFile = FileFacts & {
  readonly id: number;
  readonly path: string;
  /** The version that was read to its end. */
  readonly version?: string;
  readonly depth: Depth;
  /** Unique to this write of this file. */
  readonly revision: number;
};

/** What the index holds of each file, and the only place that changes it. Other processes may be doing the same. */
export class FileTable {
  readonly #database: Database;
  #byPath = new Map<string, StoredFile>();
  #revision = -1;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Changes with every write, by any process. */
  get revision(): number {
    return this.#revision;
  }

  get byPath(): ReadonlyMap<string, StoredFile> {
    return this.#byPath;
  }

  /** Picks up what other processes have written. */
  reload(): void {
    const revision = this.#database.counter('revision');
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.#byPath = new Map(this.#database.list<StoredFile>('brief', 'files').map((file) => [file.path, file]));
  }

  progressOf({id, revision}: StoredFile): FileProgress | undefined {
    return this.#database.list<FileProgress>(
      'progress',
      `files WHERE id = ? AND brief ->> 'revision' = ?`,
      id,
      revision,
    )[0];
  }

  labelsByFile(): Map<number, FileLabels | null> {
    return new Map(this.#database.list(`json_array(id, progress -> 'labels')`, 'files'));
  }

  outlinesOf({id}: StoredFile, session: string): Uint8Array[] {
    return this.#database.blobs(
      'SELECT bytes FROM outlines WHERE file = ? AND session = ? ORDER BY is_tail, rowid',
      id,
      session,
    );
  }

  /** `base` is what an update was read on top of. Returns the files that another process has moved on since. */
  store(updates: ReadonlyArray<{file: LogFile; depth: Depth; base?: StoredFile; update: FileUpdate}>): Set<LogFile> {
    const overtaken = new Set<LogFile>();
    const database = this.#database;
    this.#write(() => {
      for (const {file, depth, base, update} of updates) {
        if (this.#byPath.get(file.path)?.revision !== base?.revision) {
          overtaken.add(file);
          continue;
        }
        if (base && !update.isAppended) this.#remove(base);
        if (base && update.isAppended) database.run('DELETE FROM outlines WHERE file = ? AND is_tail', base.id);
        const revision = ++this.#revision;
        const id = base && update.isAppended ? base.id : revision;
        const version = update.isAtEnd ? file.version : undefined;
        const stored: StoredFile = {id, path: file.path, version, depth, revision, ...update.facts};
        const progress = update.progress ? JSON.stringify(update.progress) : null;
        database.run(
          'INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)',
          id,
          file.path,
          JSON.stringify(stored),
          progress,
        );
        for (const {session, isTail, bytes} of update.outlines) {
          database.run('INSERT INTO outlines VALUES (?, ?, ?, ?)', id, session, Number(isTail), bytes);
        }
        if (update.documents?.spans.length) this.#addDocuments(id, update.documents);
        this.#byPath.set(file.path, stored);
      }
    });
    return overtaken;
  }

  forget(paths: readonly string[]): void {
    if (paths.length === 0) return;
    this.#write(() => {
      for (const file of paths.map((path) => this.#byPath.get(path))) if (file) this.#remove(file);
      this.#revision++;
    });
  }

  /** Deleting a document only hides it. Merging the terms, then emptying the journal, takes its words off the disk. */
  purge(): void {
    const database = this.#database;
    if (database.counter('unpurged') === 0) return;
    database.transaction(() => {
      database.exec(`INSERT INTO terms (terms) VALUES ('optimize'); DELETE FROM counters WHERE name = 'unpurged'`);
    });
    database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  #write(work: () => void): void {
    this.#database.transaction(() => {
      this.reload();
      const before = this.#revision;
      work();
      this.#database.advance('revision', this.#revision - before);
    });
  }

  // A document's id holds its weight, so that hits are ranked without reading anything else.
  #addDocuments(file: number, {terms, spans, positions}: Documents): void {
    const first = this.#database.advance('documents', spans.length);
    this.#database.run(
      'INSERT INTO stretches VALUES (?, ?, ?, ?)',
      first,
      spans.length,
      file,
      new Uint8Array(positions.buffer),
    );
    this.#database.run(
      `INSERT INTO terms (rowid, text)
       SELECT (? + key) * ${WEIGHT_COUNT} + (value ->> 0), substr(?, 1 + (value ->> 1), value ->> 2) FROM json_each(?)`,
      first,
      terms,
      JSON.stringify(spans),
    );
  }

  #remove({id, path, sessions}: StoredFile): void {
    const database = this.#database;
    const stretches = database.list<[number, number]>('json_array(first, count)', 'stretches WHERE file = ?', id);
    for (const [first, count] of stretches) {
      database.run(
        'DELETE FROM terms WHERE rowid IN (SELECT id FROM terms_docsize WHERE id >= ? AND id < ?)',
        first * WEIGHT_COUNT,
        (first + count) * WEIGHT_COUNT,
      );
    }
    if (stretches.length > 0) database.advance('unpurged', 1);
    database.run('DELETE FROM stretches WHERE file = ?', id);
    database.run('DELETE FROM outlines WHERE file = ?', id);
    database.run('DELETE FROM facets WHERE session IN (SELECT value FROM json_each(?))', JSON.stringify(sessions));
    database.run('DELETE FROM files WHERE id = ?', id);
    this.#byPath.delete(path);
  }
}
