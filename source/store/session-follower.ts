import {setImmediate} from 'node:timers/promises';
import {describeError, errorCode, InputError} from '../base/input-error.js';
import {type LogFile} from '../formats/discover.js';
import {EntryReader} from '../formats/entry-reader.js';
import {type Entry} from '../formats/entry.js';
import {buildSession} from '../session/build-session.js';
import {entriesBySession} from '../session/load-sessions.js';
import {type Session} from '../session/model.js';
import {canResume, checkpointOf, type Checkpoint} from './checkpoint.js';
import {previewOf} from './preview.js';

type ReadFile = {
  readonly file: LogFile;
  readonly entries: Entry[];
  readonly checkpoint: Checkpoint;
  readonly tail?: Entry;
};

/** Keys are handled between slices of this length. */
const SLICE_MS = 8;
const WORTH_PREVIEW_BYTES = 8 * 2 ** 20;

/** Holds one session whole, and reads only what its files have gained. It shares its thread with the screen. */
export class SessionFollower {
  readonly #id: string;
  #read = new Map<string, ReadFile>();
  #sliceEndsAt = 0;

  constructor(id: string) {
    this.#id = id;
  }

  preview(files: readonly LogFile[]): Session | undefined {
    const main = files.find(
      (file) => file.role === 'log' && file.sessionId && !file.agentId && file.size > WORTH_PREVIEW_BYTES,
    );
    return main && previewOf(this.#id, main);
  }

  /** Undefined when nothing has changed, or when `signal` ended the reading. */
  async update(files: readonly LogFile[], signal?: AbortSignal): Promise<Session | undefined> {
    const logs = files.filter(({role}) => role !== 'spill');
    if (logs.length === 0) throw new InputError(`the files of session ${this.#id} are gone`);
    const isSame = (file: LogFile): boolean => this.#read.get(file.path)?.file.version === file.version;
    if (logs.length === this.#read.size && logs.every(isSame)) return undefined;

    this.#sliceEndsAt = performance.now() + SLICE_MS;
    const read = new Map<string, ReadFile>();
    for (const file of logs) {
      try {
        read.set(file.path, isSame(file) ? this.#read.get(file.path)! : await this.#readOn(file, signal));
      } catch (error) {
        if (logs.length === 1 && errorCode(error)) throw new InputError(`${file.path}: ${describeError(error)}`);
        if (!errorCode(error)) throw error;
      }
      if (signal?.aborted) return undefined;
    }
    this.#read = read;
    const parts = [...read.values()].map(({file, entries, tail, checkpoint}) => ({
      file,
      entries: entriesBySession(file, tail ? [...entries, tail] : entries, checkpoint.reader.owner).get(this.#id) ?? [],
    }));
    return buildSession(this.#id, parts);
  }

  async #readOn(file: LogFile, signal: AbortSignal | undefined): Promise<ReadFile> {
    const known = this.#read.get(file.path);
    const resumed = known && canResume(file, known.checkpoint) ? known : undefined;
    const reader = new EntryReader(file, {from: resumed?.checkpoint.reader});
    const entries = resumed?.entries ?? [];
    for (const line of reader.read()) {
      for (const entry of line) entries.push(entry);
      if (performance.now() < this.#sliceEndsAt) continue;
      await setImmediate();
      if (signal?.aborted) break;
      this.#sliceEndsAt = performance.now() + SLICE_MS;
    }
    return {file, entries, tail: reader.tail, checkpoint: checkpointOf(file, reader.state, true)};
  }
}
