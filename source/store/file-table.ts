import {type LogFile} from '../logs/discover.js';
import {type Database} from './database.js';
import {removeFile} from './forgetting.js';
import {type FileFacts, type FileProgress, type FileUpdate, type LayerName} from './read-job.js';
import {type Documents, type FileLabels} from './search/documents.js';
import {addDocuments} from './search/term-table.js';

export type StoredFile = FileFacts & {
  readonly id: number;
  readonly path: string;
  /** The version that was read to its end. */
  readonly version?: string;
  /** Unique to this write of this file. */
  readonly revision: number;
};

export type Update = {readonly file: LogFile; readonly base?: StoredFile; readonly update: FileUpdate};

/** What one layer holds of each file. Other processes may be changing it too. */
export class FileTable {
  readonly layer: LayerName;
  readonly #database: Database;
  #byPath = new Map<string, StoredFile>();
  #revision = -1;

  constructor(database: Database, layer: LayerName) {
    this.#database = database;
    this.layer = layer;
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
    const revision = this.#database.counter(this.layer);
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.#byPath = new Map(
      this.#database.list<StoredFile>('brief', 'files WHERE layer = ?', this.layer).map((file) => [file.path, file]),
    );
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
    return new Map(
      this.#database.list(`json_array(id, progress -> '$.documents.labels')`, 'files WHERE layer = ?', this.layer),
    );
  }

  outlinesOf({id}: StoredFile, session: string): Uint8Array[] {
    return this.#database.blobs(
      'SELECT bytes FROM outlines WHERE file = ? AND session = ? ORDER BY is_tail, rowid',
      id,
      session,
    );
  }

  /** `base` is what an update was read on top of. Returns the files that another process has moved on since. */
  store(updates: readonly Update[]): Set<LogFile> {
    const database = this.#database;
    return database.transaction(() => {
      this.reload();
      const isCurrent = ({file, base}: Update): boolean => this.#byPath.get(file.path)?.revision === base?.revision;
      const overtaken = new Set(updates.filter((update) => !isCurrent(update)).map(({file}) => file));
      const accepted = updates.filter(isCurrent);
      for (const {file, base, update} of accepted) if (base && !update.isAppended) removeFile(database, file.path);
      const first = database.advance('revisions', accepted.length) + 1;
      const documents = accepted.flatMap((update, index) => this.#write(update, first + index));
      addDocuments(database, documents);
      this.#revision = database.advance(this.layer, 1) + 1;
      return overtaken;
    });
  }

  forget(path: string): void {
    this.#database.transaction(() => removeFile(this.#database, path));
    this.reload();
  }

  #write({file, base, update}: Update, revision: number): Array<[number, Documents]> {
    const database = this.#database;
    const id = base && update.isAppended ? base.id : revision;
    const version = update.isAtEnd ? file.version : undefined;
    const stored: StoredFile = {id, path: file.path, version, revision, ...update.facts};
    const texts = [JSON.stringify(stored), update.progress ? JSON.stringify(update.progress) : null];
    database.run('INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)', id, file.path, this.layer, ...texts);
    if (update.isAppended) database.run('DELETE FROM outlines WHERE file = ? AND is_tail', id);
    for (const {session, isTail, bytes} of update.outlines ?? []) {
      database.run('INSERT INTO outlines VALUES (?, ?, ?, ?)', id, session, Number(isTail), bytes);
    }
    this.#byPath.set(file.path, stored);
    return update.documents?.spans.length ? [[id, update.documents]] : [];
  }
}
