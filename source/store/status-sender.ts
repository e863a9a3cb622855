import {withRepositories} from '../analysis/repositories.js';
import {type SessionSummary} from '../analysis/summary.js';
import {type Problem} from '../base/input-error.js';
import {type ExplorerStatus} from './explorer.js';

/** What has changed since the last one: a list of thousands is not sent again for one new line. */
export type StatusChange = Omit<ExplorerStatus, 'sessions'> & {
  readonly changed: readonly SessionSummary[];
  readonly removed: readonly string[];
};

/** The index thread's side of the status. `StatusFeed` is the screen's. */
export class StatusSender {
  readonly #report: (change: StatusChange) => void;
  /** For each session that was sent, a text that differs whenever its summary does. */
  readonly #sent = new Map<string, string>();
  readonly #changed = new Map<string, SessionSummary>();
  #removed: string[] = [];
  #version: string | undefined;
  #last: {readonly problems: readonly Problem[]; readonly text: string} | undefined;

  constructor(report: (change: StatusChange) => void) {
    this.#report = report;
  }

  get hasBegun(): boolean {
    return this.#last !== undefined;
  }

  /** A preview does not count. */
  hasSent(id: string): boolean {
    return Boolean(this.#sent.get(id));
  }

  isAt(version: string): boolean {
    return this.#version === version;
  }

  /** Stand-ins for sessions that have not been read as they are now. */
  addPreviews(summaries: readonly SessionSummary[]): void {
    for (const summary of withRepositories(summaries)) {
      this.#sent.set(summary.id, '');
      this.#changed.set(summary.id, summary);
    }
  }

  /** Sessions that are `pending` stay as they were sent. */
  setSessions(
    version: string,
    summaries: readonly SessionSummary[],
    stampOf: (id: string) => string | undefined,
    pending: ReadonlySet<string>,
  ): void {
    const present = new Set(summaries.map(({id}) => id));
    this.#removed = [...this.#sent.keys()].filter((id) => !present.has(id) && !pending.has(id));
    for (const id of this.#removed) this.#sent.delete(id);
    for (const summary of summaries) {
      const {id, forkOf, repository} = summary;
      const stamp = `${stampOf(id)} ${forkOf} ${repository}`;
      if (this.#sent.get(id) !== stamp) this.#changed.set(id, summary);
      this.#sent.set(id, stamp);
    }
    this.#version = version;
  }

  /** Nothing is said before the first list, which an empty status would be taken for. */
  sendProgress(progress: number | undefined): void {
    if (this.#last) this.send(progress, this.#last.problems);
  }

  sendFailure(problem: Problem): void {
    this.send(undefined, [problem]);
  }

  send(progress: number | undefined, problems: readonly Problem[]): void {
    const [changed, removed] = [[...this.#changed.values()], this.#removed.splice(0)];
    const text = JSON.stringify([progress?.toFixed(2), problems]);
    if (changed.length + removed.length > 0 || text !== this.#last?.text)
      this.#report({changed, removed, progress, problems});
    this.#changed.clear();
    this.#last = {problems, text};
  }
}
