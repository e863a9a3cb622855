import {crc32} from 'node:zlib';
import {type Problem} from '../base/input-error.js';
import {type ConfigurationOptions} from '../formats/configuration.js';
import {discover, discoverHookLogs, type Discovery} from '../formats/discover.js';
import {placed, type LogFile} from '../formats/log-file.js';
import {type FileOwners, type Slice} from './file-owners.js';

/** Which logs and settings to read. No paths means the default places. */
export type Sources = ConfigurationOptions & {readonly paths: readonly string[]};

/** A file of one session, or that session's slice of a shared file. */
export type FilePart = {readonly file: LogFile; readonly slice?: Slice};

/** A session that is known by its files alone. */
export type ListedSession = {
  readonly id: string;
  readonly parts: readonly FilePart[];
  /** Differs whenever one of its parts does. */
  readonly stamp: string;
  readonly bytes: number;
  readonly modifiedAt: number;
};

export const versionOf = ({file, slice}: FilePart): string => (slice ?? file).version;

export const needsOwners = (file: LogFile): boolean => file.sessionId === undefined;

const LARGE_TRANSCRIPT_BYTES = 8 * 2 ** 20;

/** The session's main log, if reading it takes long enough to show something else first. */
export const largeTranscriptOf = ({parts}: ListedSession): LogFile | undefined =>
  parts.find(({file, slice}) => file.role === 'log' && !slice && !file.agentId && file.size > LARGE_TRANSCRIPT_BYTES)
    ?.file;

function withPart(id: string, part: FilePart, known: ListedSession | undefined, salt: string): ListedSession {
  const {file, slice} = part;
  const bytes = (known?.bytes ?? 0) + (slice ? slice.to - slice.from.offset : file.size);
  return {
    id,
    parts: known ? [...known.parts, part] : [part],
    stamp: `${bytes}-${crc32(`${known?.stamp ?? salt}${file.path}${versionOf(part)}`)}`,
    bytes,
    modifiedAt: Math.max(known?.modifiedAt ?? 0, slice ? 0 : file.modifiedAt),
  };
}

/** Groups log files into sessions. The caller `add`s what `findLogs` and `findHookLogs` return. */
export class SessionList {
  readonly byId = new Map<string, ListedSession>();
  /** Every file and folder that was found. */
  readonly found: Discovery = {files: [], folders: [], problems: []};
  readonly #sources: Sources;
  readonly #salt: string;
  readonly #projects = new Set<string | undefined>();
  /** The parts that join a session only if another file starts it. */
  #waiting: Array<readonly [string, FilePart]> = [];

  /** `salt` goes into every stamp. */
  constructor(sources: Sources, salt = '') {
    this.#salt = salt;
    this.#sources = sources;
  }

  get problems(): readonly Problem[] {
    return this.found.problems;
  }

  addProblems(problems: readonly Problem[]): void {
    this.found.problems.push(...problems);
  }

  /** A bad path is an `InputError`. */
  findLogs(): LogFile[] {
    return this.#note(discover(this.#sources.paths));
  }

  /** The logs that these projects' own hooks keep, unless they were found before. */
  findHookLogs(projects: Iterable<string | undefined>): LogFile[] {
    const unseen = [...new Set(projects)].filter((project) => !this.#projects.has(project));
    for (const project of unseen) this.#projects.add(project);
    const {files, ...rest} = discoverHookLogs(unseen, this.#sources.projectFolders);
    const known = new Set(files.length > 0 ? this.found.files.map(({path}) => path) : []);
    // A project's hook log also tells of sessions outside the paths that were asked for.
    const isSupplement = this.#sources.paths.length > 0;
    const added = files.filter(({path}) => !known.has(path)).map((file) => ({...file, isSupplement}));
    return this.#note({...rest, files: added});
  }

  /** `ownersOf` is asked about each file that `needsOwners`. */
  add(files: readonly LogFile[], ownersOf: (file: LogFile) => FileOwners): void {
    for (const file of files) {
      if (needsOwners(file)) this.#addOwned(file, ownersOf(file));
      else this.#addPart(file.sessionId!, {file});
    }
    this.#waiting = this.#waiting.filter(([id, part]) => {
      const session = this.byId.get(id);
      if (session) this.byId.set(id, withPart(id, part, session, this.#salt));
      return !session;
    });
  }

  #note({files, folders, problems}: Discovery): LogFile[] {
    const {found} = this;
    Object.assign(found, {
      files: found.files.concat(files),
      folders: found.folders.concat(folders),
      problems: found.problems.concat(problems),
    });
    return files;
  }

  #addOwned(unplaced: LogFile, {placement, problem, slices}: FileOwners): void {
    if (problem) this.found.problems.push({file: unplaced.path, message: problem});
    if (!placement) return;
    const file = placed(unplaced, placement);
    if (file.sessionId !== undefined) this.#addPart(file.sessionId, {file});
    for (const [id, slice] of slices ?? []) this.#addPart(id, {file, slice});
  }

  #addPart(id: string, part: FilePart): void {
    if (part.file.isSupplement) this.#waiting.push([id, part]);
    else this.byId.set(id, withPart(id, part, this.byId.get(id), this.#salt));
  }
}
