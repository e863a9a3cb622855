import {cacheFolder} from '../base/app-folders.js';
import {describeError, isInputError, type Problem} from '../base/input-error.js';
import {Database} from './database.js';
import {type LogIndex} from './log-index.js';

/** The cache as it is; a new one in its place; one in memory, for a cache folder that cannot be written. */
const STAGES: ReadonlyArray<() => Database> = [
  () => Database.inCache({isFresh: false}),
  () => Database.inCache({isFresh: true}),
  () => Database.inPlaceOfCache(),
];

/** Damage can show at any query. Whenever work fails, it is done again on the next kind of index. */
export class RecoveringIndex {
  readonly problems: Problem[] = [];
  readonly #open: (database: Database) => LogIndex;
  #stage = 0;
  #index: Promise<LogIndex> | undefined;

  constructor(open: (database: Database) => LogIndex) {
    this.#open = open;
  }

  async use<Result>(work: (index: LogIndex) => Result | Promise<Result>): Promise<Result> {
    const stage = this.#stage;
    try {
      return await work(await (this.#index ??= Promise.resolve().then(STAGES[stage]).then(this.#open)));
    } catch (error) {
      if (isInputError(error) || stage === STAGES.length - 1) throw error;
      if (stage === this.#stage) {
        this.#index = undefined;
        if (++this.#stage === STAGES.length - 1) {
          this.problems.push({file: cacheFolder(), message: `the index cannot be kept here: ${describeError(error)}`});
        }
      }
      return this.use(work);
    }
  }
}
