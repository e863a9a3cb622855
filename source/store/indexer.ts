import {sumOf} from '../base/collections.js';
import {type Problem} from '../base/input-error.js';
import {discoverHookLogs, type Discovery, type LogFile} from '../formats/discover.js';
import {type Sources} from './explorer.js';
import {type FileTable} from './file-table.js';
import {type JobPool} from './job-pool.js';
import {type Jobs} from './jobs.js';

/** The files that a layer is to hold. `isAssumed` says that they were not compared with it. */
export type Found = {readonly logs: Discovery; readonly hookLogs: Discovery; readonly isAssumed?: boolean};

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
  readonly #words: readonly string[] | undefined;
  #found: Found = {logs: NO_LOGS, hookLogs: NO_LOGS};
  #pending: LogFile[] = [];
  #failures: Problem[] = [];
  #bytes = {done: 0, total: 0};

  /** With `words`, it reads only the lines that may hold them. */
  constructor(table: FileTable, pool: JobPool, sources: Sources, words?: readonly string[]) {
    this.#table = table;
    this.#pool = pool;
    this.#sources = sources;
    this.#words = words;
  }

  /** Another object whenever the files may be others. */
  get found(): Found {
    return this.#found;
  }

  get files(): LogFile[] {
    return [...this.#found.logs.files, ...this.#found.hookLogs.files];
  }

  get folders(): string[] {
    return [...this.#found.logs.folders, ...this.#found.hookLogs.folders];
  }

  /** The folders that the logs were written in. */
  get projects(): string[] {
    if (this.#table.layer === 'usage') return [];
    return [...new Set(this.#found.logs.files.flatMap(({path}) => this.#table.get(path)?.project ?? []))];
  }

  get isLevel(): boolean {
    return this.files.every((file) => !this.#isStale(file));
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
    const {logs, hookLogs, isAssumed} = this.#found;
    const passedOver = (isAssumed ? [] : logs.files).flatMap(({path}) => {
      const message = this.#table.get(path)?.problem;
      return message ? [{file: path, message}] : [];
    });
    return [...logs.problems, ...hookLogs.problems, ...this.#failures, ...passedOver];
  }

  /** How much of these files the layer has yet to read. */
  bytesBehind(files: readonly LogFile[]): number {
    return sumOf(files, (file) => (this.#isStale(file) ? this.#unreadBytes(file) : 0));
  }

  /** Notes which of these logs have to be read. */
  scan(logs: Discovery): void {
    this.#table.load(logs.files.map(({path}) => path));
    this.#found = {logs, hookLogs: NO_LOGS};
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

  /** The same, but never less than one file. */
  readSome(bytes: number, onProgress?: () => void): Promise<void> {
    return this.read(Math.max(bytes, this.#pending[0]?.size ?? 0), onProgress);
  }

  async readAll(): Promise<void> {
    while (this.#pending.length > 0) await this.read();
  }

  /** Takes these logs, and these projects' own, to be read already. */
  assume(logs: Discovery, projects: readonly string[]): void {
    this.#found = {logs, hookLogs: this.#hookLogsBeside(logs, projects), isAssumed: true};
  }

  #isCurrent(file: LogFile): boolean {
    return this.#table.get(file.path)?.version === file.version;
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
  }

  #hookLogsBeside(logs: Discovery, projects: readonly string[]): Discovery {
    const {files, ...rest} = discoverHookLogs(projects, this.#sources.projectFolders);
    const given = new Set(files.length > 0 ? logs.files.map(({path}) => path) : []);
    return {...rest, files: files.filter(({path}) => !given.has(path))};
  }

  #findHookLogs(): void {
    const {logs, hookLogs} = this.#found;
    const known = new Set(hookLogs.files.map(({path}) => path));
    this.#found = {logs, hookLogs: this.#hookLogsBeside(logs, this.projects)};
    this.#enqueue(this.#found.hookLogs.files.filter(({path}) => !known.has(path)));
  }

  /** Returns the files that have more to read. */
  async #readStretches(files: readonly LogFile[], on: Jobs): Promise<LogFile[]> {
    const tasks = files.map((file) => {
      const base = this.#table.get(file.path);
      const progress = base && this.#table.progressOf(base);
      return {
        file,
        layer: this.#table.layer,
        words: this.#words,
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
