import {type FilePart} from '../session/session-list.js';
import {SessionReader} from '../session/session-reader.js';
import {finishInSlices} from '../session/steps.js';

/** Keeps a session in memory, so that an append costs only its own lines. It lets its thread's other work in between. */
export class LiveReader {
  readonly reader: SessionReader;
  /** Called after each reading, before the work that it was for. */
  onRead: (() => Promise<void>) | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(id: string) {
    this.reader = new SessionReader(id, {seals: true});
  }

  /** Reads what has changed, and then does `work` before any other reading starts. */
  use<Result>(parts: readonly FilePart[], work: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const done = this.#turn
      .then(() => finishInSlices(this.reader.reading(parts), signal))
      .then(() => this.onRead?.())
      .then(work);
    this.#turn = done.catch(() => {});
    return done;
  }
}
