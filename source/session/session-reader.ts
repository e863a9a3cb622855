import {describeError, errorCode, InputError, type Problem} from '../base/input-error.js';
import {EntryReader, type ReaderState} from '../formats/entry-reader.js';
import {type Entry} from '../formats/entry.js';
import {buildSession} from './build-session.js';
import {entriesBySession, problemWith} from './file-entries.js';
import {type Session} from './model.js';
import {hasOnlyGrown, sealOf, type Seal} from './seal.js';
import {versionOf, type FilePart} from './session-list.js';
import {finish, STEP_ITEMS, type Steps} from './steps.js';

export type ReadPart = FilePart & {
  readonly entries: readonly Entry[];
  /** A last line that is cut short. */
  readonly tail?: Entry;
  readonly state: ReaderState;
  readonly seal?: Seal;
};

export type ReadOptions = {
  /** Notes how far each file was read, so that only what it gains need be read later. */
  readonly seals?: boolean;
};

/** Reads one session's files and builds it. Asked again, it reads only what has changed. */
export class SessionReader {
  readonly id: string;
  problems: readonly Problem[] = [];
  /** The system refused to read a file, and may not next time. */
  isFailed = false;
  /** How far the reading that is under way has come. */
  bytesRead = 0;
  readonly #options: ReadOptions;
  #parts = new Map<string, ReadPart>();
  #session: Session | undefined;

  constructor(id: string, options: ReadOptions = {}) {
    this.id = id;
    this.#options = options;
  }

  get parts(): ReadPart[] {
    return [...this.#parts.values()];
  }

  /** The same object until a file changes. Undefined when the files hold nothing of the session. */
  get session(): Session | undefined {
    if (this.#session) return this.#session;
    const parts = this.parts
      .map(({file, entries, tail}) => ({file, entries: tail ? [...entries, tail] : entries}))
      .filter(({entries}) => entries.length > 0);
    return (this.#session = parts.some(({file}) => !file.isSupplement) ? buildSession(this.id, parts) : undefined);
  }

  read(parts: readonly FilePart[]): this {
    finish(this.reading(parts));
    return this;
  }

  /** Work that is given up part of the way leaves the reader as it was. */
  *reading(parts: readonly FilePart[]): Steps {
    const read = new Map<string, ReadPart>();
    const problems: Problem[] = [];
    let isFailed = false;
    this.bytesRead = 0;
    for (const part of parts.filter(({file}) => file.role !== 'spill')) {
      const {path} = part.file;
      try {
        const known = this.#parts.get(path);
        const current = known && versionOf(known) === versionOf(part) ? known : yield* this.#readPart(part, known);
        const message = !part.slice && problemWith(part.file, current.entries[0] ? current.entries : tailOf(current));
        if (message) problems.push({file: path, message});
        read.set(path, current);
      } catch (error) {
        isFailed ||= errorCode(error) !== undefined;
        if (errorCode(error) !== 'ENOENT') problems.push({file: path, message: describeError(error)});
      }
    }
    const isSame = read.size === this.#parts.size && [...read].every(([path, part]) => this.#parts.get(path) === part);
    if (!isSame) this.#session = undefined;
    [this.#parts, this.problems, this.isFailed] = [read, problems, isFailed];
  }

  *#readPart({file, slice}: FilePart, known: ReadPart | undefined): Steps<ReadPart> {
    const resumed = !slice && !known?.slice && hasOnlyGrown(file, known?.seal) ? known : undefined;
    const from = slice ? {position: slice.from} : resumed?.state;
    const reader = new EntryReader(file, {from});
    const entries = resumed?.entries.slice() ?? [];
    let lines = 0;
    const before = this.bytesRead - (slice?.from.offset ?? 0);
    for (const line of reader.read()) {
      this.bytesRead = before + line[0]!.offset;
      if (!slice || line[0]!.offset <= slice.to) for (const entry of line) entries.push(entry);
      if (slice && line[0]!.offset >= slice.to) break;
      if (++lines % STEP_ITEMS === 0) yield;
    }
    const {state, tail} = reader;
    const seal = this.#options.seals ? sealOf(file, state.position.offset) : undefined;
    if (!slice) return {file: reader.file, entries, tail, state, seal};
    if (tail && tail.offset <= slice.to) entries.push(tail);
    return {file: reader.file, slice, entries: entriesBySession(file, entries).get(this.id) ?? [], state, seal};
  }
}

const tailOf = ({tail}: ReadPart): Entry[] => (tail ? [tail] : []);

/** The error for a session of which nothing could be read. */
export const missingSession = (id: string, [problem]: readonly Problem[]): InputError =>
  new InputError(problem ? `${problem.file}: ${problem.message}` : `the files of session ${id} are empty or gone`);
