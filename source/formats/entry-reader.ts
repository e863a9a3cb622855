import {isObject, parseObject} from '../base/files/json.js';
import {MAX_CONFIG_BYTES, MAX_LINE_BYTES} from '../base/files/limits.js';
import {decode, FILE_START, readBytes, readLines, type Line, type Position} from '../base/files/lines.js';
import {describeError} from '../base/input-error.js';
import {classify} from './claude/classify/record.js';
import {isLogEvidence} from './claude/records.js';
import {type Skimmer} from './claude/skimmers.js';
import {agentMetaSchema, type Envelope} from './claude/transcript-schemas.js';
import {type LogFile} from './discover.js';
import {type Body, type Entry} from './entry.js';

/** Everything needed to go on reading a file where an earlier reader stopped. */
export type ReaderState = {
  readonly position: Position;
  /** The first session id that a record carries, which is all that places a legacy subagent file. */
  readonly owner?: string;
  /** The first folder that a record names. */
  readonly project?: string;
  readonly context?: Body<'context'>;
};

export type ReaderOptions = {readonly from?: ReaderState; readonly skimmer?: Skimmer};

const LINES_TO_RECOGNISE = 50;
const NOTHING: Body[] = [];

/** Whether the file's name or its opening lines show it to be a log that we read. */
export function isRecognised(file: LogFile): boolean {
  if (file.role !== 'log' || file.agentId || file.size === 0 || file.path.endsWith(`${file.sessionId}.jsonl`)) {
    return true;
  }
  let count = 0;
  for (const {bytes} of readLines(file.path)) {
    const text = bytes ? decode(bytes).trim() : '';
    const value = parseObject(text);
    if (value && isLogEvidence(value)) return true;
    if (text && ++count === LINES_TO_RECOGNISE) break;
  }
  return false;
}

/** Turns one file into entries, and can be asked again after the file has grown. */
export class EntryReader {
  readonly #file: LogFile;
  readonly #skimmer: Skimmer | undefined;
  #position: Position;
  #owner: string | undefined;
  #project: string | undefined;
  #context: Body<'context'> | undefined;
  /** A last line that is cut short. It is unread for now, and is tried again by the next `read`. */
  tail: Entry<'unread'> | undefined;

  constructor(file: LogFile, {from, skimmer}: ReaderOptions = {}) {
    this.#file = file;
    this.#skimmer = skimmer;
    this.#position = from?.position ?? FILE_START;
    this.#owner = from?.owner;
    this.#project = from?.project;
    this.#context = from?.context;
  }

  get state(): ReaderState {
    return {position: this.#position, owner: this.#owner, project: this.#project, context: this.#context};
  }

  /** Yields the entries of each line in turn. */
  *read(): Generator<Entry[]> {
    this.tail = undefined;
    if (this.#file.role !== 'log') {
      if (this.#position.offset === 0) yield [this.#locate(this.#wholeFile(), FILE_START)];
      this.#position = {offset: this.#file.size, line: 1};
      return;
    }
    for (const line of readLines(this.#file.path, this.#position, this.#skimmer?.key)) {
      const entries = this.#bodies(line) as Entry[];
      for (const body of entries) this.#locate(body, line);
      if (!line.isTerminated && (entries[0]?.kind ?? 'unread') === 'unread') {
        this.tail = entries[0] as Entry<'unread'> | undefined;
        return;
      }
      this.#position = {offset: line.end, line: line.line + Number(line.isTerminated)};
      if (entries.length > 0) yield entries;
    }
  }

  #locate(body: Body, {line, offset}: Position): Entry {
    const entry = body as {-readonly [Key in keyof Entry]: Entry[Key]};
    entry.file = this.#file.path;
    entry.line = line;
    entry.offset = offset;
    entry.agent ??= this.#file.agentId;
    if (body.kind === 'context') this.#project ??= body.cwd;
    return entry as Entry;
  }

  #wholeFile(): Body {
    const {path, size, role} = this.#file;
    const limit = role === 'spill' ? MAX_LINE_BYTES : MAX_CONFIG_BYTES;
    if (size > limit) return {kind: 'unread', text: `larger than the limit of ${limit / 2 ** 20} MB`};
    const text = decode(readBytes(path, 0, size));
    if (role === 'spill') return {kind: 'spill', text: text.includes('\0') ? '' : text};
    const meta = agentMetaSchema.safeParse(parseObject(text)).data;
    if (!meta) return {kind: 'unread', text: 'not a JSON object'};
    return {
      kind: 'agent',
      type: meta.agentType ?? undefined,
      description: meta.description ?? undefined,
      callId: meta.toolUseId ?? undefined,
      parentId: meta.parentAgentId ?? undefined,
      teammate: meta.name && meta.teamName ? `${meta.name}@${meta.teamName}` : undefined,
    };
  }

  #bodies({bytes, isTerminated}: Line): Body[] {
    if (!bytes) return [{kind: 'unread', text: `longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`}];
    const skimmed = isTerminated ? this.#skimmer?.(bytes) : undefined;
    if (skimmed === null) return NOTHING;
    try {
      const value: unknown = skimmed ?? JSON.parse(decode(bytes));
      if (!isObject(value)) return [{kind: 'unread', text: 'not a JSON object'}];
      const {bodies, envelope} = classify(value);
      return envelope ? this.#withEnvelope(bodies, envelope) : bodies;
    } catch (error) {
      if (!decode(bytes).trim()) return NOTHING;
      return [{kind: 'unread', text: error instanceof SyntaxError ? 'not valid JSON' : describeError(error)}];
    }
  }

  #withEnvelope(bodies: Body[], envelope: Envelope): Body[] {
    this.#owner ??= envelope.sessionId ?? undefined;
    if (envelope.isSidechain && !this.#file.agentId) {
      for (const body of bodies) {
        body.agent ??= envelope.agentId ?? undefined;
        if (!body.agent) body.placement = 'inline';
      }
    }
    const {cwd, gitBranch, version, agentName, teamName} = envelope;
    const branch = gitBranch || undefined;
    if (!cwd || (cwd === this.#context?.cwd && branch === this.#context.branch)) return bodies;
    const teammate = agentName && teamName ? `${agentName}@${teamName}` : undefined;
    this.#context = {kind: 'context', cwd, branch, version: version ?? undefined, teammate};
    return [{...this.#context}, ...bodies];
  }
}

/** The session that an entry of this file belongs to. */
export function sessionIdOf(file: LogFile, named: string | undefined, owner: string | undefined): string {
  return file.sessionId ?? named ?? file.fallbackId ?? owner ?? `agent-${file.agentId}`;
}
