import {contentSize, readBytes} from '../base/files/bytes.js';
import {isJson, parseObject} from '../base/files/json.js';
import {MAX_CONFIG_BYTES, MAX_LINE_BYTES} from '../base/files/limits.js';
import {decode, FILE_START, readLines, type Line, type Position} from '../base/files/lines.js';
import {joinedRecords} from '../base/files/records.js';
import {describeError} from '../base/input-error.js';
import {type Body, type Entry} from './entry.js';
import {type Classifier, type Depth, type LogReader, type Skimmer} from './format.js';
import {type LogFile} from './log-file.js';
import {readerOf} from './log-readers.js';
import {placeFile} from './placement.js';

/** Everything needed to go on reading a file where an earlier reader stopped, as JSON. */
export type ReaderState = {
  readonly position: Position;
  /** The first folder that a record names. */
  readonly project?: string;
  readonly classifier?: unknown;
};

export type ReaderOptions = {
  readonly from?: ReaderState;
  /** `conversation` unless given. A reader may yield more than the depth asks for, never less. */
  readonly depth?: Depth;
  /** Whatever the depth, the opening lines are read in full until one names the project. */
  readonly needsProject?: boolean;
};

const NOTHING: Body[] = [];

/** Turns one file into entries, and can be asked again after the file has grown. */
export class EntryReader {
  /** The file, placed if it is a log. */
  readonly file: LogFile;
  readonly #format: LogReader;
  readonly #skimmer: Skimmer | undefined;
  readonly #classifier: Classifier;
  readonly #seeksProject: boolean;
  #position: Position;
  #project: string | undefined;
  /** A last line that is cut short. It is unread for now, and is tried again by the next `read`. */
  tail: Entry<'unread'> | undefined;

  constructor(file: LogFile, {from, depth = 'conversation', needsProject = false}: ReaderOptions = {}) {
    this.file = placeFile(file);
    this.#format = readerOf(this.file.client);
    this.#skimmer = this.#format.skimmer?.(depth, this.file);
    this.#classifier = this.#format.classifier(this.file, from?.classifier);
    this.#seeksProject = needsProject && !this.#format.skimsProject;
    this.#position = from?.position ?? FILE_START;
    this.#project = from?.project;
  }

  get state(): ReaderState {
    return {position: this.#position, project: this.#project, classifier: this.#classifier.state};
  }

  /** Yields the entries of each line in turn, and nothing for a file that is no log. */
  *read(): Generator<Entry[]> {
    this.tail = undefined;
    if (!this.file.isPlaced) return;
    if (this.file.role === 'meta' || this.file.role === 'spill') {
      if (this.#position.offset === 0) yield [this.#locate(this.#wholeFile(), FILE_START)];
      this.#position = {offset: this.file.size, line: 1};
      return;
    }
    const filter = {keys: this.#skimmer?.keys, wants: this.#skimmer?.wants, waits: () => this.#isOpening};
    for (const line of readLines(this.file.path, this.#position, filter)) {
      const entries = this.#bodies(line) as Entry[];
      for (const body of entries) this.#locate(body, line);
      if (!line.isTerminated && (entries[0]?.kind ?? 'unread') === 'unread') {
        this.tail = entries[0] as Entry<'unread'> | undefined;
        return;
      }
      this.#position = {offset: line.end, line: line.endLine ?? line.line + Number(line.isTerminated)};
      if (entries.length > 0) yield entries;
    }
  }

  get #isOpening(): boolean {
    return this.#seeksProject && this.#project === undefined;
  }

  #locate(body: Body, {line, offset}: Position): Entry {
    const entry = body as {-readonly [Key in keyof Entry]: Entry[Key]};
    entry.file = this.file.path;
    entry.line = line;
    entry.offset = offset;
    entry.agent ??= this.file.agentId;
    if (body.kind === 'context') this.#project ??= body.cwd;
    return entry as Entry;
  }

  #wholeFile(): Body {
    const {path, size, role} = this.file;
    const limit = role === 'spill' ? MAX_LINE_BYTES : MAX_CONFIG_BYTES;
    if (size > limit) return {kind: 'unread', text: `larger than the limit of ${limit / 2 ** 20} MB`};
    const text = decode(readBytes(path, 0, contentSize(path, size)));
    if (role === 'spill') return {kind: 'spill', text: text.includes('\0') ? '' : text};
    const meta = parseObject(text);
    return (meta && this.#format.describe?.(meta)) ?? {kind: 'unread', text: 'not a JSON object'};
  }

  #bodies(line: Line): Body[] {
    const {bytes, isTerminated} = line;
    if (!bytes) return [{kind: 'unread', text: `longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`}];
    const skimmed = isTerminated && !this.#isOpening ? this.#skimmer?.(bytes) : undefined;
    if (skimmed === null) return NOTHING;
    if (this.file.role === 'text') return (isTerminated && this.#format.classifyText?.(decode(bytes))) || NOTHING;
    try {
      return skimmed ? this.#classifier.classify(skimmed, line) : this.#parsed(bytes, line);
    } catch (error) {
      return [{kind: 'unread', text: describeError(error)}];
    }
  }

  #parsed(bytes: Buffer, line: Line): Body[] {
    const text = decode(bytes);
    const record = parseObject(text);
    if (record) return this.#classifier.classify(record, line);
    if (!text.trim()) return NOTHING;
    const joined = this.#format.joinsRecords && line.isTerminated ? joinedRecords(bytes) : [];
    if (joined.length > 0) return joined.flatMap((one) => this.#classifier.classify(one, line));
    return [{kind: 'unread', text: isJson(text) ? 'not a JSON object' : 'not valid JSON'}];
  }
}
