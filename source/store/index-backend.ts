import {
  type Backend,
  type KeptRow,
  type NewRow,
  type SessionResult,
  type SessionTask,
} from '../analysis/history/backend.js';
import {type Settings} from '../analysis/history/settings.js';
import {type ListedSession} from '../session/session-list.js';
import {type Database} from './database.js';
import {type JobPool} from './job-pool.js';
import {type Jobs} from './jobs.js';
import {storeTexts, textStates} from './search/text-table.js';
import {type JobTask} from './session-job.js';
import {noteSessions} from './session-table.js';

/** With more keys than this, reading every row of a name is quicker. */
const MOST_LOOKED_UP = 300;
const BYTES_PER_MS = {skimmed: 600_000, whole: 120_000};
const MS_PER_FILE = {skimmed: 0.1, whole: 0.4};

function costOf({session, isSkimmed}: SessionTask): number {
  const reading = isSkimmed ? 'skimmed' : 'whole';
  return session.bytes / BYTES_PER_MS[reading] + session.parts.length * MS_PER_FILE[reading];
}

/** Keeps a history's values in SQLite, and has its sessions read on the pool's threads. */
export class IndexBackend implements Backend {
  /** Whether a session that is read has its search terms brought up to date in the same pass. */
  indexesText = false;
  /** The thread that holds a session in memory, and so should do its jobs. */
  holderOf: (id: string) => Jobs | undefined = () => undefined;
  readonly #database: Database;
  readonly #pool: JobPool;

  constructor(database: Database, pool: JobPool) {
    this.#database = database;
    this.#pool = pool;
  }

  get<Value>(name: string, keys?: readonly string[]): Array<KeptRow<Value>> {
    const item = `'[' || json_quote(facets.key) || ',' || json_quote(stamp) || ',' || facets.value || ']'`;
    if (!keys || keys.length > MOST_LOOKED_UP) return this.#database.list(item, 'facets WHERE name = ?', name);
    const from = 'json_each(?) AS wanted CROSS JOIN facets ON facets.key = wanted.value AND name = ?';
    // In the table's order, so that each page is read once.
    return this.#database.list(item, from, JSON.stringify(keys.toSorted()), name);
  }

  put(rows: readonly NewRow[], sessions: readonly ListedSession[]): void {
    const inOrder = rows.toSorted((a, b) => ((a[0] === b[0] ? a[1] < b[1] : a[0] < b[0]) ? -1 : 1));
    this.#database.transaction(() => {
      noteSessions(this.#database, sessions);
      for (const row of inOrder) this.#database.run('INSERT OR REPLACE INTO facets VALUES (?, ?, ?, ?)', ...row);
    });
  }

  async run(
    tasks: readonly SessionTask[],
    {options, id}: Settings,
    onResult: (task: SessionTask, result: SessionResult) => void,
  ): Promise<void> {
    const run = async (batch: readonly SessionTask[], on: Jobs): Promise<void> => {
      const jobTasks = this.#withText(batch);
      const results = await on.readSessions({tasks: jobTasks, settings: {options, id}});
      const changes = jobTasks.flatMap(({session, text: before}, index) =>
        before ? {session, before, update: results[index]!.text!} : [],
      );
      if (changes.length > 0) {
        this.#database.transaction(() => {
          noteSessions(
            this.#database,
            changes.map(({session}) => session),
          );
          storeTexts(this.#database, changes);
        });
      }
      for (const [index, task] of batch.entries()) onResult(task, results[index]!);
    };
    const held = new Map(
      tasks.flatMap((task) => (this.holderOf(task.session.id) ? [[task, this.holderOf(task.session.id)!]] : [])),
    );
    // The largest start first, so that the threads finish together.
    const items = tasks.filter((task) => !held.has(task)).sort((a, b) => b.session.bytes - a.session.bytes);
    const workload = {items, costOf, run, splitsText: this.indexesText};
    await Promise.all([...[...held].map(([task, on]) => run([task], on)), this.#pool.run(workload)]);
  }

  #withText(tasks: readonly SessionTask[]): readonly JobTask[] {
    if (!this.indexesText) return tasks;
    const states = textStates(
      this.#database,
      tasks.map(({session}) => session.id),
    );
    return tasks.map((task) => {
      const text = states.get(task.session.id) ?? {files: {}};
      return text.stamp === task.session.stamp ? task : {...task, text};
    });
  }
}
