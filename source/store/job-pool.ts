import {availableParallelism} from 'node:os';
import {setImmediate} from 'node:timers/promises';
import {sumOf} from '../base/collections.js';
import {expectWorkOnAllCores} from './v8-flags.js';
import {jobs, type Jobs} from './jobs.js';
import {type JobThread} from './job-thread.js';
import {type Thread} from './threads.js';

/** Each thread costs about 70 MB. */
const MOST_THREADS = 3;
/** More jobs wait at each thread, so that none idles while this one is busy. */
const JOBS_PER_THREAD = 3;
const IDLE_MS = 300;

export type Workload<Item> = {
  readonly items: readonly Item[];
  /** Roughly how long an item takes, in milliseconds. */
  readonly costOf: (item: Item) => number;
  readonly splitsText: boolean;
  readonly run: (batch: Item[], on: Jobs) => Promise<void>;
};

const BATCH_MS = 160;
const SHORTEST_BATCH_MS = 15;
/** Below this, starting threads takes longer than the work. */
const WORTH_THREADS_MS = 120;

/** They shrink toward the end, so that the threads finish together. */
function* batches<Item>({items, costOf}: Workload<Item>, total: number): Generator<Item[]> {
  let left = total;
  let batch: Item[] = [];
  let cost = 0;
  for (const item of items) {
    batch.push(item);
    cost += costOf(item);
    if (cost < Math.min(BATCH_MS, Math.max(SHORTEST_BATCH_MS, left / 8))) continue;
    yield batch;
    left -= cost;
    [batch, cost] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Runs jobs on threads that exist only while there is enough work for them. */
export class JobPool {
  readonly #isBackground: boolean;
  readonly #onProgress: ((share: number) => void) | undefined;
  #threads: Promise<Array<Thread<JobThread>>> | undefined;
  #users = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(isBackground: boolean, onProgress?: (share: number) => void) {
    this.#isBackground = isBackground;
    this.#onProgress = onProgress;
  }

  async run<Item>(workload: Workload<Item>): Promise<void> {
    const total = sumOf(workload.items, workload.costOf);
    const queue = batches(workload, total);
    let [cost, count] = [0, 0];
    const drain = async (on: Jobs, pause?: () => Promise<void>): Promise<void> => {
      for (const batch of queue) {
        await pause?.();
        const batchCost = sumOf(batch, workload.costOf);
        await workload.run(batch, on);
        [cost, count] = [cost + batchCost, count + batch.length];
        if (total >= WORTH_THREADS_MS) this.#onProgress?.(count === workload.items.length ? 1 : cost / total);
      }
    };
    if (total < WORTH_THREADS_MS) return drain(jobs);

    expectWorkOnAllCores(workload);
    clearTimeout(this.#idleTimer);
    this.#users++;
    const lanes = (await (this.#threads ??= this.#start())).flatMap(({call}) =>
      Array.from({length: JOBS_PER_THREAD}, () => call),
    );
    const remotes = lanes.map((call): Jobs => ({readSessions: (job) => call((remote) => remote.readSessions(job))}));
    const results = await Promise.allSettled([
      ...remotes.map((on) => drain(on)),
      this.#isBackground || drain(jobs, setImmediate),
    ]);
    if (--this.#users === 0) this.#idleTimer = setTimeout(() => void this.stop(), IDLE_MS);
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }

  /** Starts the threads and has them load their code, ahead of work that is sure to need them. */
  async prepare(): Promise<void> {
    const threads = await (this.#threads ??= this.#start());
    // A thread that fails to start is reported by the work that needs it.
    void Promise.allSettled(threads.map(({call}) => call((remote) => remote.load())));
  }

  async stop(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const threads = this.#threads;
    this.#threads = undefined;
    await Promise.all((await threads)?.map(({stop}) => stop()) ?? []);
  }

  async #start(): Promise<Array<Thread<JobThread>>> {
    const {startThread} = await import('./threads.js');
    // A command has no screen to keep responsive, so its own thread is one of those that work.
    const length = Math.min(availableParallelism(), MOST_THREADS) - (this.#isBackground ? 0 : 1);
    return Array.from({length}, () => startThread<JobThread>('job-thread', {isBackground: this.#isBackground}));
  }
}
