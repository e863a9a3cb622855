import {setFlagsFromString} from 'node:v8';
import {runInNewContext} from 'node:vm';
import {type ListedSession} from '../session/session-list.js';
import {heldSessions, WORTH_HOLDING_BYTES} from './held-sessions.js';
import {jobs, type Jobs} from './jobs.js';

const MOST_HELD_BYTES = 256 * 2 ** 20;
const HELD_IDLE_MS = 10 * 60_000;

/** An idle thread would keep a dropped session's memory for a long time. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}

/**
 * Decides which thread does the jobs of a large session that is growing, so that only one has it in memory: the
 * screen's if it shows the session, else this one.
 */
export class JobRouter {
  readonly #screen: Jobs;
  /** How many views show each large session. */
  readonly #shown = new Map<string, number>();

  constructor(screen: Jobs) {
    this.#screen = screen;
  }

  holderOf(id: string): Jobs | undefined {
    return this.#shown.has(id) ? this.#screen : heldSessions.has(id) ? jobs : undefined;
  }

  show(id: string): void {
    this.#shown.set(id, (this.#shown.get(id) ?? 0) + 1);
    if (heldSessions.delete(id)) collectGarbage();
  }

  hide(id: string): void {
    const count = (this.#shown.get(id) ?? 0) - 1;
    if (count > 0) this.#shown.set(id, count);
    else this.#shown.delete(id);
  }

  /** Holds the large ones among `grown`, and lets go of those that have gone quiet or no longer fit. */
  async update(grown: readonly ListedSession[], all: ReadonlyMap<string, ListedSession>): Promise<void> {
    const wanted = new Set([...grown, ...[...heldSessions.keys()].flatMap((id) => all.get(id) ?? [])]);
    const kept = new Set<string>();
    let room = MOST_HELD_BYTES;
    for (const {id, bytes, modifiedAt} of [...wanted].sort((a, b) => b.modifiedAt - a.modifiedAt)) {
      if (bytes < WORTH_HOLDING_BYTES || this.#shown.has(id) || Date.now() - modifiedAt > HELD_IDLE_MS) continue;
      if (kept.size > 0 && bytes > room) continue;
      room -= bytes;
      kept.add(id);
    }
    const dropped = [...heldSessions.keys()].filter((id) => !kept.has(id));
    for (const id of dropped) heldSessions.delete(id);
    if (dropped.length > 0) collectGarbage();
    for (const id of kept) {
      const {LiveReader} = await import('./live-reader.js');
      if (!this.holderOf(id)) heldSessions.set(id, new LiveReader(id));
    }
  }
}
