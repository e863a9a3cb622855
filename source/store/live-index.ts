import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {type SessionSummary} from '../analysis/summary.js';
import {sumOf} from '../base/collections.js';
import {describeError} from '../base/input-error.js';
import {largeTranscriptOf, type ListedSession, type SessionList} from '../session/session-list.js';
import {type Sources} from './explorer.js';
import {newestAmong, newestLastTime, previewsOf, rememberNewest} from './first-look.js';
import {JobPool} from './job-pool.js';
import {type Jobs} from './jobs.js';
import {LogIndex} from './log-index.js';
import {RecoveringIndex} from './recovery.js';
import {JobRouter} from './job-router.js';
import {purge} from './session-table.js';
import {StatusSender, type StatusChange} from './status-sender.js';
import {takeUpTo} from './take-up-to.js';
import {expectToKeep} from './v8-flags.js';
import {FolderWatcher} from './watcher.js';

const FIRST_ROUND_BYTES = 2 ** 20;
const SECOND_ROUND_BYTES = 16 * 2 ** 20;
const LARGEST_ROUND_BYTES = 128 * 2 ** 20;
/** A session this large is first listed by its two ends, and read last, so that it does not hold up the others. */
const LARGE_BYTES = 16 * 2 ** 20;
/** Time for the screen to open a large session, which no other thread then has to read. */
const CLAIM_MS = 500;
/** A purge rewrites all the terms. */
const PURGE_EVERY_MS = 60_000;
/** Lines that are written together are read together. */
const SETTLE_MS = 40;
const LONGEST_REST_MS = 400;
/** Scans that nothing asked for take at most this share of the time. */
const IDLE_SHARE = 1 / 300;
const SHORTEST_IDLE_MS = 700;

const bytesOf = (sessions: readonly ListedSession[]): number => sumOf(sessions, ({bytes}) => bytes);

const takeRound = (queue: ListedSession[], room: number): ListedSession[] => takeUpTo(queue, room, ({bytes}) => bytes);

/** Keeps the index in step with the logs for as long as the app runs, and reports each change. */
export class LiveIndex {
  readonly index: RecoveringIndex;
  readonly router: JobRouter;
  /** Resolves when the sync that is under way has ended. */
  synced: Promise<unknown> = Promise.resolve();
  readonly #sources: Sources;
  readonly #status: StatusSender;
  readonly #watcher = new FolderWatcher(() => this.#wake());
  /** While a sync reads in rounds: the share of all its bytes that came before this round, and that are in it. */
  #round: {readonly before: number; readonly share: number} | undefined;
  #scanMs = 0;
  #purgedAt = -Infinity;
  #isChanged = false;
  #isRemembered = false;
  #alarm: (() => void) | undefined;

  constructor(sources: Sources, screen: Jobs, report: (change: StatusChange) => void) {
    this.#sources = sources;
    this.#status = new StatusSender(report);
    this.router = new JobRouter(screen);
    const pool = new JobPool(true, (done) => {
      const round = this.#round;
      this.#status.sendProgress(round ? round.before + round.share * done : done < 1 ? done : undefined);
    });
    this.index = new RecoveringIndex((database) => {
      const index = new LogIndex(database, pool, sources);
      index.history.facets.isBackground = true;
      index.backend.indexesText = true;
      index.backend.holderOf = (id) => this.router.holderOf(id);
      return index;
    });
  }

  /** Until `isOnScreen`, only the newest sessions are read, so that the rest do not slow the app's start. */
  async run(isOnScreen: Promise<void>): Promise<never> {
    for (;;) {
      this.#isChanged = false;
      this.synced = this.index
        .use((index) => this.#sync(index, isOnScreen))
        .catch((error: unknown) => this.#status.sendFailure({file: 'logs', message: describeError(error)}));
      const startedAt = performance.now();
      await this.synced;
      // Logs that never stop changing may take only half of the time, some of which is the screen's.
      const rested = sleep(Math.min(performance.now() - startedAt, LONGEST_REST_MS));
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, this.#isChanged ? 0 : Math.max(SHORTEST_IDLE_MS, this.#scanMs / IDLE_SHARE));
        this.#alarm = () => {
          clearTimeout(timer);
          resolve();
        };
      });
      await Promise.all([rested, sleep(SETTLE_MS)]);
    }
  }

  #wake(): void {
    this.#isChanged = true;
    this.#alarm?.();
  }

  async #sync(index: LogIndex, isOnScreen: Promise<void>): Promise<void> {
    const startedAt = performance.now();
    index.history.refresh();
    if (!this.#status.hasBegun) await this.#sendFirstLook(index);
    const list = await index.list();
    expectToKeep(list.byId.size);
    const unread = new Set(index.history.facets.unread([...list.byId.values()]));
    const behind = [...new Set([...unread, ...index.unindexed(list)])];
    this.#scanMs = performance.now() - startedAt;
    const grown = new Set(behind.filter(({id}) => this.#status.hasSent(id)));
    await this.router.update([...grown], list.byId);

    const isLate = (session: ListedSession): boolean =>
      session.bytes > LARGE_BYTES && !(grown.has(session) && this.router.holderOf(session.id));
    const newestFirst = behind.sort((a, b) => b.modifiedAt - a.modifiedAt);
    const [queue, late] = [newestFirst.filter((session) => !isLate(session)), newestFirst.filter(isLate)];
    const pending = new Set([...unread].map(({id}) => id));
    const first = grown.size === behind.length ? queue.splice(0) : takeRound(queue, FIRST_ROUND_BYTES);
    const total = bytesOf(queue) + bytesOf(late);
    queue.push(...late);
    await this.#preview(
      index,
      queue.filter((session) => unread.has(session) && !grown.has(session)),
    );

    const readRound = async (sessions: readonly ListedSession[], share: number): Promise<void> => {
      const before = 1 - bytesOf(queue) / total - share;
      this.#round = total > 0 ? {before, share} : undefined;
      await index.indexText(sessions, sessions === first);
      for (const {id} of sessions) pending.delete(id);
      await this.#send(index, list, pending, queue.length > 0 ? Math.max(0, before + share) || 0 : undefined);
    };
    try {
      await readRound(first, 0);
      await isOnScreen;
      const claimed = late.length > 0 && sleep(CLAIM_MS);
      for (let bytes = SECOND_ROUND_BYTES; queue.length > 0; bytes = Math.min(bytes * 4, LARGEST_ROUND_BYTES)) {
        const sessions = takeRound(queue, bytes);
        if (sessions.some(isLate)) await claimed;
        await readRound(sessions, bytesOf(sessions) / total);
      }
    } finally {
      this.#round = undefined;
    }
    if (Date.now() - this.#purgedAt > PURGE_EVERY_MS && purge(index.database)) this.#purgedAt = Date.now();
    const {folders, files} = list.found;
    // A file that was named on its own lies in a folder that was not walked.
    const besides = this.#sources.paths.length > 0 ? files.map((file) => path.dirname(file.path)) : [];
    if (this.#watcher.watch([...new Set([...folders, ...besides])], files)) this.#isChanged = true;
  }

  async #sendFirstLook(index: LogIndex): Promise<void> {
    const show = (summaries: readonly SessionSummary[]): void => {
      this.#status.addPreviews(summaries);
      if (summaries.length > 0) this.#status.send(0, []);
    };
    show(newestLastTime(index, this.#sources));
    if (!this.#status.hasBegun) await index.history.list(async (files) => show(await newestAmong(index, files)));
  }

  /** Lists sessions that wait to be read: as they were last time, or a large one by its two ends. */
  async #preview({history}: LogIndex, sessions: readonly ListedSession[]): Promise<void> {
    const kept = history.facets.kept(
      'summary',
      sessions.map(({id}) => id),
    );
    const large = sessions.flatMap((session, index) => (kept[index] ? [] : (largeTranscriptOf(session) ?? [])));
    this.#status.addPreviews([...kept.flatMap((summary) => summary ?? []), ...(await previewsOf(large))]);
  }

  async #send(index: LogIndex, list: SessionList, pending: ReadonlySet<string>, progress?: number): Promise<void> {
    const {history} = index;
    const stamps = [...list.byId.values()].filter(({id}) => !pending.has(id)).map(({stamp}) => stamp);
    const version = stamps.join();
    const summaries = this.#status.isAt(version) ? undefined : await history.sessions({}, ({id}) => !pending.has(id));
    if (summaries) this.#status.setSessions(version, summaries, (id) => list.byId.get(id)?.stamp, pending);
    this.#status.send(progress, [...this.index.problems, ...(await history.logProblems())]);
    if (!summaries || pending.size > 0 || this.#isRemembered) return;
    rememberNewest(index, this.#sources, summaries);
    this.#isRemembered = true;
  }
}
