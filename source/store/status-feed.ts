import {newestFirst} from '../analysis/selection.js';
import {type SessionSummary} from '../analysis/summary.js';
import {type ExplorerStatus} from './explorer.js';
import {type StatusChange} from './status-sender.js';

/** Puts the index thread's changes together again. */
export class StatusFeed {
  readonly #sessions = new Map<string, SessionSummary>();
  readonly #listeners = new Set<(status: ExplorerStatus) => void>();
  #status: ExplorerStatus | undefined;

  apply({changed, removed, ...rest}: StatusChange): void {
    for (const summary of changed) this.#sessions.set(summary.id, summary);
    for (const id of removed) this.#sessions.delete(id);
    const same = changed.length + removed.length === 0 ? this.#status?.sessions : undefined;
    this.#status = {...rest, sessions: same ?? [...this.#sessions.values()].sort(newestFirst)};
    for (const listener of this.#listeners) listener(this.#status);
  }

  subscribe(listener: (status: ExplorerStatus) => void): () => void {
    this.#listeners.add(listener);
    queueMicrotask(() => this.#status && this.#listeners.has(listener) && listener(this.#status));
    return () => void this.#listeners.delete(listener);
  }

  async current(): Promise<ExplorerStatus> {
    await this.#until(() => true);
    return this.#status!;
  }

  summaryOf(id: string): SessionSummary | undefined {
    return this.#sessions.get(id);
  }

  /** Resolves when the session's summary is no longer `known`, or `signal` ends the wait. */
  changeOf(id: string, known: SessionSummary | undefined, signal: AbortSignal): Promise<void> {
    return this.#until(() => this.#sessions.get(id) !== known, signal);
  }

  #until(isAwaited: () => boolean, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        unsubscribe();
        signal?.removeEventListener('abort', finish);
        resolve();
      };
      const unsubscribe = this.subscribe(() => isAwaited() && finish());
      signal?.addEventListener('abort', finish);
      if (signal?.aborted) finish();
    });
  }
}
