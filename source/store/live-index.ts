import {setTimeout as sleep} from 'node:timers/promises';
import {type SessionSummary} from '../analysis/summary.js';
import {sumOf} from '../base/collections.js';
import {describeError, type Problem} from '../base/input-error.js';
import {discover, type LogFile} from '../formats/discover.js';
import {type ExplorerStatus, type Sources} from './explorer.js';
import {purge} from './forgetting.js';
import {LARGE_FILE_BYTES} from './indexer.js';
import {JobPool} from './job-pool.js';
import {LogIndex} from './log-index.js';
import {RecoveringIndex} from './recovery.js';
import {FolderWatcher} from './watcher.js';

/** What has changed since the last one: a list of thousands is not sent again for one new line. */
export type StatusChange = Omit<ExplorerStatus, 'sessions'> & {
  readonly changed: readonly SessionSummary[];
  readonly removed: readonly string[];
};

const FIRST_ROUND_BYTES = 2 ** 20;
const SECOND_ROUND_BYTES = 16 * 2 ** 20;
const LARGEST_ROUND_BYTES = 128 * 2 ** 20;
/** While only a few lines are behind, saying so would flicker. */
const WORTH_PROGRESS_BYTES = FIRST_ROUND_BYTES;
/** A recorder replaces its copy at every turn, and a purge rewrites all the terms. */
const PURGE_EVERY_MS = 60_000;
const MOST_PREVIEWS = 3;
const SETTLE_MS = 60;
const LONGEST_SETTLE_MS = 400;
/** Scans that nothing asked for take at most this share of the time. */
const IDLE_SHARE = 1 / 300;
const SHORTEST_IDLE_MS = 700;
const BUSY_SHARE = 1 / 4;

function progressOf({outline, terms}: LogIndex): number | undefined {
  const layers = [outline.indexer, terms.indexer];
  const [done, total] = [sumOf(layers, ({bytes}) => bytes.done), sumOf(layers, ({bytes}) => bytes.total)];
  return done < total && total > WORTH_PROGRESS_BYTES ? done / total : undefined;
}

/** Keeps the index level with the logs for as long as the app runs, and reports each change. */
export class LiveIndex {
  readonly index: RecoveringIndex;
  readonly #sources: Sources;
  readonly #report: (change: StatusChange) => void;
  readonly #watcher = new FolderWatcher(() => this.#wake());
  /** The stamp of each session as it was last reported. */
  readonly #reported = new Map<string, string>();
  #lastReport = '';
  #scanMs = 0;
  #purgedAt = -Infinity;
  #isChanged = false;
  #alarm: (() => void) | undefined;

  constructor(sources: Sources, report: (change: StatusChange) => void) {
    const pool = new JobPool(true);
    this.#sources = sources;
    this.#report = report;
    this.index = new RecoveringIndex(async (database) => {
      this.#wake();
      return new LogIndex(database, pool, sources);
    });
  }

  /** Until `isOnScreen`, only the newest sessions are read, so that the rest do not slow the app's start. */
  async run(isOnScreen: Promise<void>): Promise<never> {
    for (;;) {
      this.#isChanged = false;
      try {
        await this.index.use((index) => this.#catchUp(index, isOnScreen));
      } catch (error) {
        this.#send([], [], undefined, [{file: 'logs', message: describeError(error)}]);
      }
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, this.#isChanged ? 0 : Math.max(SHORTEST_IDLE_MS, this.#scanMs / IDLE_SHARE));
        this.#alarm = () => {
          clearTimeout(timer);
          resolve();
        };
      });
      await sleep(Math.min(LONGEST_SETTLE_MS, Math.max(SETTLE_MS, this.#scanMs / BUSY_SHARE)));
    }
  }

  /** The files of a session, also of one that has not been read yet. */
  filesOf({outline: {indexer, table}}: LogIndex, id: string): LogFile[] {
    return indexer.files.filter((file) => file.sessionId === id || table.get(file.path)?.sessions.includes(id));
  }

  #wake(): void {
    this.#isChanged = true;
    this.#alarm?.();
  }

  async #catchUp(index: LogIndex, isOnScreen: Promise<void>): Promise<void> {
    const [outline, terms] = [index.outline.indexer, index.terms.indexer];
    const startedAt = performance.now();
    const logs = discover(this.#sources.paths);
    index.forgetSettings();
    index.outline.table.forgetDeleted(logs.files);
    outline.scan(logs);
    this.#scanMs = performance.now() - startedAt;
    await this.#preview(index);
    await outline.read(Math.min(Math.max(FIRST_ROUND_BYTES, outline.pending[0]?.size ?? 0), LARGE_FILE_BYTES));
    await this.#sendSessions(index);
    index.terms.table.forgetDeleted(logs.files);
    terms.scan(logs);
    await terms.read(terms.bytes.total <= FIRST_ROUND_BYTES ? Infinity : 0);
    await this.#sendSessions(index);
    await isOnScreen;

    const onProgress = (): void => {
      const progress = progressOf(index);
      if (progress !== undefined && this.#reported.size > 0) this.#send([], [], progress, []);
    };
    for (let bytes = SECOND_ROUND_BYTES; outline.pending.length + terms.pending.length > 0;) {
      for (const indexer of [outline, terms]) {
        await indexer.readSome(bytes, onProgress);
        await this.#sendSessions(index);
      }
      bytes = Math.min(bytes * 4, LARGEST_ROUND_BYTES);
    }
    if (Date.now() - this.#purgedAt > PURGE_EVERY_MS && purge(index.database)) this.#purgedAt = Date.now();
    if (this.#watcher.watch(outline.folders, outline.files)) this.#isChanged = true;
  }

  /** A large session is listed by its two ends, without figures, until all of it has been read. */
  async #preview(index: LogIndex): Promise<void> {
    const large = index.outline.indexer.pending
      .filter(({size, sessionId, agentId, role}) => size > LARGE_FILE_BYTES && role === 'log' && sessionId && !agentId)
      .filter(({path, sessionId}) => !this.#reported.has(sessionId!) && !index.outline.table.get(path)?.version)
      .sort((a, b) => b.modifiedAt - a.modifiedAt);
    for (const file of large.slice(0, MOST_PREVIEWS)) {
      const [{previewOf}, {summarise}] = await Promise.all([import('./preview.js'), import('../analysis/summary.js')]);
      const preview = previewOf(file.sessionId!, file);
      const summary = summarise({...preview, main: {rows: []}, subagents: [], hookRuns: [], usage: [], unread: []});
      this.#reported.set(summary.id, '');
      this.#send([{...summary, isListed: true}], [], 0, []);
    }
  }

  async #sendSessions(index: LogIndex): Promise<void> {
    const sessions = index.outline.sessions.byId();
    const unread = new Set(index.outline.indexer.pending.map(({sessionId}) => sessionId));
    const changed = [...sessions.values()].filter(({id, stamp}) => this.#reported.get(id) !== stamp && !unread.has(id));
    const removed = [...this.#reported.keys()].filter((id) => !sessions.has(id) && !unread.has(id));
    const summaries = changed.length > 0 ? await index.summaries(changed) : [];
    for (const {id, stamp} of changed) this.#reported.set(id, stamp);
    for (const id of removed) this.#reported.delete(id);
    const progress = progressOf(index);
    this.#send(summaries, removed, progress, [...this.index.problems, ...index.outline.indexer.problems]);
  }

  #send(changed: SessionSummary[], removed: string[], progress: number | undefined, problems: Problem[]): void {
    const report = JSON.stringify([progress?.toFixed(2), problems]);
    if (changed.length + removed.length > 0 || report !== this.#lastReport)
      this.#report({changed, removed, progress, problems});
    this.#lastReport = report;
  }
}
