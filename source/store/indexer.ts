import {discoverHookLogs, type Discovery, type LogFile} from '../logs/discover.js';
import {type Problem} from '../logs/input-error.js';
import {getOrAdd, sumOf} from '../session/collections.js';
import {type Sources} from './explorer.js';
import {type FileTable, type StoredFile} from './file-table.js';
import {type JobPool} from './job-pool.js';
import {type Jobs} from './jobs.js';
import {digestOf, stillHolds, type Roster} from './roster.js';

/** A session's files that the index holds. */
export type IndexedSession = {
  readonly id: string;
  readonly files: Array<{readonly file: LogFile; readonly stored: StoredFile}>;
  /** Changes whenever any of them does. */
  stamp: string;
};

/** A session from a roster, whose files are looked up only if they are needed. */
class ListedSession implements IndexedSession {
  constructor(
    readonly id: string,
    readonly stamp: string,
    private readonly filesOf: (id: string) => IndexedSession['files'],
  ) {}

  get files(): IndexedSession['files'] {
    return this.filesOf(this.id);
  }
}

type Grouping = {readonly revision: number; readonly byId: ReadonlyMap<string, IndexedSession>};

const NO_LOGS: Discovery = {files: [], folders: [], problems: []};
const BYTES_PER_MS = 150_000;
const MS_PER_FILE = 0.2;
const MS_TO_PLACE = 0.02;
/** Files this large wait for the others, so that one of them does not hold up the whole list. */
export const LARGE_FILE_BYTES = 16 * 2 ** 20;

/** Brings one layer of the index level with the logs of one set of sources. */
export class Indexer {
  readonly #table: FileTable;
  readonly #pool: JobPool;
  readonly #sources: Sources;
  #logs = NO_LOGS;
  #hookLogs = NO_LOGS;
  #pending: LogFile[] = [];
  #failures: Problem[] = [];
  #bytes = {done: 0, total: 0};
  #listed: Grouping | undefined;
  #sessions: Grouping | undefined;

  constructor(table: FileTable, pool: JobPool, sources: Sources) {
    this.#table = table;
    this.#pool = pool;
    this.#sources = sources;
  }

  get files(): LogFile[] {
    return [...this.#logs.files, ...this.#hookLogs.files];
  }

  get folders(): string[] {
    return [...this.#logs.folders, ...this.#hookLogs.folders];
  }

  /** Files still to be read, in the order that they will be. */
  get pending(): readonly LogFile[] {
    return this.#pending;
  }

  /** Of the bytes that the last scan found unread. */
  get bytes(): {readonly done: number; readonly total: number} {
    return this.#bytes;
  }

  get problems(): Problem[] {
    const passedOver = (this.#listed ? [] : this.#logs.files).flatMap(({path}) => {
      const message = this.#table.get(path)?.problem;
      return message ? [{file: path, message}] : [];
    });
    return [...this.#logs.problems, ...this.#hookLogs.problems, ...this.#failures, ...passedOver];
  }

  /** Notes which of these logs have to be read. */
  scan(logs: Discovery): void {
    this.#table.load(logs.files.map(({path}) => path));
    this.#listed = undefined;
    this.#logs = logs;
    this.#hookLogs = NO_LOGS;
    this.#failures = [];
    this.#pending = [];
    this.#bytes = {done: 0, total: 0};
    this.#enqueue(logs.files);
    this.#findHookLogs();
  }

  /** Reads as many pending files, newest first, as fit in `bytes`. */
  async read(bytes = Infinity, onProgress?: () => void): Promise<void> {
    let room = bytes;
    const count = this.#pending.findIndex((file) => (room -= this.#unreadBytes(file)) < 0);
    const files = this.#pending.splice(0, count < 0 ? Infinity : count);
    await this.#pool.run({
      // Within one go the large files are started first, so that the threads finish together.
      items: files.toSorted((a, b) => Number(b.size > LARGE_FILE_BYTES) - Number(a.size > LARGE_FILE_BYTES)),
      costOf: (file) =>
        this.#table.layer === 'usage' ? MS_TO_PLACE : this.#unreadBytes(file) / BYTES_PER_MS + MS_PER_FILE,
      run: async (batch, on) => {
        for (let rest = batch; rest.length > 0; onProgress?.()) rest = await this.#readStretches(rest, on);
      },
    });
    if (files.length > 0 && this.#pending.length === 0) this.#findHookLogs();
  }

  async readAll(): Promise<void> {
    while (this.#pending.length > 0) await this.read();
  }

  /** Takes up the roster of an earlier `level`, if it is of these very logs. */
  resume(logs: Discovery): boolean {
    const roster = this.#table.memo<Roster>('roster');
    if (!roster) return false;
    this.#logs = logs;
    this.#hookLogs = this.#hookLogsOf(roster.projects);
    if (!stillHolds(roster, digestOf(this.files, this.#sources.paths))) return false;
    const filesOf = (id: string): IndexedSession['files'] => this.#grouped().get(id)?.files ?? [];
    const byId = new Map(roster.sessions.map(([id, stamp]) => [id, new ListedSession(id, stamp, filesOf)]));
    this.#listed = {revision: this.#table.revision, byId};
    return true;
  }

  /** Reads all that has changed, and leaves a roster. */
  async level(logs: Discovery): Promise<void> {
    this.#table.forgetDeleted(logs.files);
    this.scan(logs);
    await this.readAll();
    if (this.problems.length > logs.problems.length) return;
    const otherFiles = this.#table.pathsBesides(this.files);
    const roster: Roster = {
      digest: digestOf(this.files, this.#sources.paths),
      sessions: [...this.sessions().values()].map(({id, stamp}) => [id, stamp]),
      projects: this.#projects(),
      otherFiles,
    };
    if (this.files.every((file) => !this.#isStale(file))) this.#table.keepMemo('roster', roster, this.#table.revision);
  }

  sessions(): ReadonlyMap<string, IndexedSession> {
    return this.#listed?.revision === this.#table.revision ? this.#listed.byId : this.#grouped();
  }

  #grouped(): ReadonlyMap<string, IndexedSession> {
    if (this.#listed && !this.#sessions) this.#table.load();
    const {revision} = this.#table;
    if (this.#sessions?.revision === revision) return this.#sessions.byId;
    const byId = new Map<string, IndexedSession>();
    const add = (file: LogFile, startsSessions: boolean): void => {
      const stored = this.#table.get(file.path);
      for (const id of stored ? stored.sessions : []) {
        const session = startsSessions ? getOrAdd(byId, id, () => ({id, files: [], stamp: ''})) : byId.get(id);
        if (!session) continue;
        session.files.push({file, stored: stored!});
        session.stamp += `${stored!.revision},`;
      }
    };
    for (const file of this.#logs.files) add(file, true);
    // A project's hook log also tells of sessions outside the paths that were asked for.
    for (const file of this.#hookLogs.files) add(file, this.#sources.paths.length === 0);
    this.#sessions = {revision, byId};
    return byId;
  }

  #isCurrent(file: LogFile): boolean {
    const stored = this.#table.get(file.path);
    if (stored?.version !== file.version) return false;
    // An event log passes to its folder's session once a transcript is copied beside it.
    return file.sessionId === undefined || stored.sessions.every((id) => id === file.sessionId);
  }

  #isStale(file: LogFile): boolean {
    return !this.#isCurrent(file) && (this.#table.layer === 'terms' || file.role !== 'spill');
  }

  #unreadBytes({path, size}: LogFile): number {
    const read = this.#table.get(path)?.bytesRead ?? 0;
    return size > read ? size - read : size;
  }

  #enqueue(files: readonly LogFile[]): void {
    const stale = files.filter((file) => this.#isStale(file));
    // A session's files go together, so that it is listed whole.
    const latest = new Map<string, number>();
    const groupOf = (file: LogFile): string => file.sessionId ?? file.path;
    for (const file of stale) latest.set(groupOf(file), Math.max(latest.get(groupOf(file)) ?? 0, file.modifiedAt));
    const rank = (file: LogFile): number =>
      this.#unreadBytes(file) > LARGE_FILE_BYTES ? 0 : latest.get(groupOf(file))!;
    this.#pending = [...this.#pending, ...stale.sort((a, b) => rank(b) - rank(a))];
    this.#bytes.total += sumOf(stale, (file) => this.#unreadBytes(file));
    this.#sessions = undefined;
  }

  #projects(): string[] {
    if (this.#table.layer === 'usage') return [];
    return [...new Set(this.#logs.files.flatMap(({path}) => this.#table.get(path)?.project ?? []))];
  }

  #hookLogsOf(projects: readonly string[]): Discovery {
    const {files, ...rest} = discoverHookLogs(projects, this.#sources.projectFolders);
    const given = new Set(files.length > 0 ? this.#logs.files.map(({path}) => path) : []);
    return {...rest, files: files.filter(({path}) => !given.has(path))};
  }

  #findHookLogs(): void {
    const known = new Set(this.#hookLogs.files.map(({path}) => path));
    this.#hookLogs = this.#hookLogsOf(this.#projects());
    this.#enqueue(this.#hookLogs.files.filter(({path}) => !known.has(path)));
  }

  /** Returns the files that have more to read. */
  async #readStretches(files: readonly LogFile[], on: Jobs): Promise<LogFile[]> {
    const tasks = files.map((file) => {
      const base = this.#table.get(file.path);
      const progress = base && this.#table.progressOf(base);
      return {
        file,
        layer: this.#table.layer,
        base,
        before: progress && {facts: base, progress},
        unread: this.#unreadBytes(file),
      };
    });
    const results = await on.readFiles(tasks);
    const updates = tasks.flatMap((task, index) => {
      const result = results[index]!;
      if (!('failure' in result)) return [{...task, update: result}];
      if (!result.isGone) this.#failures.push({file: task.file.path, message: result.failure});
      if (task.base) this.#table.forget([task.file.path]);
      return [];
    });
    const overtaken = this.#table.store(updates);
    const unfinished = updates.filter(({file, update}) =>
      overtaken.has(file) ? !this.#isCurrent(file) : !update.isAtEnd,
    );
    this.#bytes.done += sumOf(tasks, ({unread}) => unread) - sumOf(unfinished, ({file}) => this.#unreadBytes(file));
    return unfinished.map(({file}) => file);
  }
}
