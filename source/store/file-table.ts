import {isFile} from '../base/files/folders.js';
import {type LogFile} from '../formats/discover.js';
import {type Database} from './database.js';
import {removeFile} from './forgetting.js';
import {type FileFacts, type FileProgress, type FileUpdate, type LayerName} from './read-job.js';
import {type Documents, type FileLabels} from './search/documents.js';
import {addDocuments} from './search/term-table.js';

export type StoredFile = FileFacts & {
  readonly id: number;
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
  /** Null for a file that only other layers hold. */
  #byPath = new Map<string, StoredFile | null>();
  #isWhole = false;
  #revision = -1;

  constructor(database: Database, layer: LayerName) {
    this.#database = database;
    this.layer = layer;
  }

  /** Changes with every write, by any process. */
  get revision(): number {
    return this.#revision;
  }

  get(path: string): StoredFile | undefined {
    if (!this.#isWhole && !this.#byPath.has(path)) this.#fetch([path]);
    return this.#byPath.get(path) ?? undefined;
  }

  /** Fetches these files, or all, in one query rather than one by one as they are asked for. */
  load(paths?: readonly string[]): void {
    this.refresh();
    if (!this.#isWhole) this.#fetch(paths);
  }

  /** Picks up what other processes have written. */
  refresh(): void {
    const revision = this.#database.counter(this.layer);
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.#byPath = new Map();
    if (this.#isWhole) this.#fetch();
  }

  progressOf({id, revision}: StoredFile): FileProgress | undefined {
    return this.#database.list<FileProgress>('value', 'progress WHERE file = ? AND revision = ?', id, revision)[0];
  }

  pathsOf(ids: readonly number[]): string[] {
    const from = 'json_each(?) AS wanted CROSS JOIN progress ON file = wanted.value';
    return this.#database.list('json_quote(progress.path)', from, JSON.stringify(ids));
  }

  /** A value derived from the files, which lasts until any layer is written. */
  memo<Value>(name: string): Value | undefined {
    this.refresh();
    return this.#database.list<Value>('value', 'memos WHERE name = ?', `${this.layer} ${name}`)[0];
  }

  /** Keeps it, unless another process has written since it was derived at `revision`. */
  keepMemo(name: string, value: unknown, revision: number): void {
    this.#database.run(
      'INSERT OR REPLACE INTO memos SELECT ?, ? FROM counters WHERE name = ? AND value = ?',
      `${this.layer} ${name}`,
      JSON.stringify(value),
      this.layer,
      revision,
    );
  }

  labelsByFile(): Map<number, FileLabels | null> {
    return new Map(
      this.#database.list(
        `json_array(file, value -> '$.documents.labels')`,
        `files JOIN progress ON file = terms ->> 'id'`,
      ),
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
      this.refresh();
      const isCurrent = ({file, base}: Update): boolean => this.get(file.path)?.revision === base?.revision;
      const overtaken = new Set(updates.filter((update) => !isCurrent(update)).map(({file}) => file));
      const accepted = updates.filter(isCurrent);
      // The usage layer cannot tell an append from a rewrite, and must not cost the others what they have read.
      const rewritten = this.layer === 'usage' ? [] : accepted.filter(({base, update}) => base && !update.isAppended);
      for (const {file} of rewritten) removeFile(database, file.path);
      const first = database.advance('revisions', accepted.length) + 1;
      const documents = accepted.flatMap((update, index) => this.#write(update, first + index));
      addDocuments(database, documents);
      database.exec('DELETE FROM memos');
      this.#revision = database.advance(this.layer, 1) + 1;
      return overtaken;
    });
  }

  /** Takes files out of every layer. */
  forget(paths: readonly string[]): void {
    this.#database.transaction(() => paths.forEach((path) => removeFile(this.#database, path)));
    this.refresh();
  }

  /** Forgets the files that are no longer on the disk, whichever sources they were indexed for. */
  forgetDeleted(found: readonly LogFile[]): void {
    const gone = this.pathsBesides(found).filter((path) => !isFile(path));
    if (gone.length > 0) this.forget(gone);
  }

  /** The other files that any layer holds. */
  pathsBesides(files: readonly LogFile[]): string[] {
    this.load();
    if (files.filter(({path}) => this.#byPath.has(path)).length === this.#byPath.size) return [];
    const given = new Set(files.map(({path}) => path));
    return [...this.#byPath.keys()].filter((path) => !given.has(path));
  }

  #fetch(paths?: readonly string[]): void {
    const item = `json_quote(files.path) || ',' || ifnull(${this.layer}, 'null')`;
    if (!paths) this.#byPath = new Map();
    const pairs = paths
      ? this.#database.list(
          item,
          'json_each(?) AS wanted CROSS JOIN files ON files.path = wanted.value',
          JSON.stringify(paths),
        )
      : this.#database.list(item, 'files');
    for (let index = 0; index < pairs.length; index += 2) {
      this.#byPath.set(pairs[index] as string, pairs[index + 1] as StoredFile | null);
    }
    for (const path of paths ?? []) if (!this.#byPath.has(path)) this.#byPath.set(path, null);
    this.#isWhole = !paths;
  }

  #write({file, base, update}: Update, revision: number): Array<[number, Documents]> {
    const database = this.#database;
    const id = base && update.isAppended ? base.id : revision;
    const version = update.isAtEnd ? file.version : undefined;
    const stored: StoredFile = {id, version, revision, ...update.facts};
    database.run(
      `INSERT INTO files (path, ${this.layer}) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET ${this.layer} = ?2`,
      file.path,
      JSON.stringify(stored),
    );
    if (update.progress) {
      database.run(
        'INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?)',
        id,
        file.path,
        revision,
        JSON.stringify(update.progress),
      );
    }
    if (update.isAppended) database.run('DELETE FROM outlines WHERE file = ? AND is_tail', id);
    for (const {session, isTail, bytes} of update.outlines ?? []) {
      database.run('INSERT INTO outlines VALUES (?, ?, ?, ?)', id, session, Number(isTail), bytes);
    }
    this.#byPath.set(file.path, stored);
    return update.documents?.spans.length ? [[id, update.documents]] : [];
  }
}
