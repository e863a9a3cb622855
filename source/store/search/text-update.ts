import {errorCode} from '../../base/input-error.js';
import {EntryReader} from '../../formats/entry-reader.js';
import {type Entry} from '../../formats/entry.js';
import {type LogFile} from '../../formats/log-file.js';
import {hasOnlyGrown, type Seal} from '../../session/seal.js';
import {versionOf, type FilePart, type ListedSession} from '../../session/session-list.js';
import {type ReadPart} from '../../session/session-reader.js';
import {STEP_ITEMS, type Steps} from '../../session/steps.js';
import {DocumentBuilder} from './documents.js';
import {type FileLabels} from './tags.js';
import {type Chunk} from './term-table.js';

/** How much of a file the index has. */
export type IndexedFile = {readonly version: string; readonly seal?: Seal; readonly labels?: FileLabels};

/** What the index has of a session's text, by file path. `stamp` is absent for a session that is new to it. */
export type TextState = {readonly stamp?: string; readonly files: Readonly<Record<string, IndexedFile>>};

export type TextUpdate = {
  readonly files: TextState['files'];
  /** The files whose documents no longer hold. */
  readonly removed: readonly string[];
  readonly chunks: readonly Chunk[];
  /** The session's last time, which ranks its hits. */
  readonly at: number;
};

/** Bounds the buffers that a huge file needs. */
const CHUNK_BYTES = 4 * 2 ** 20;

/** Undefined when the file cannot be read just now. */
function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!errorCode(error)) throw error;
    return undefined;
  }
}

const spillEntries = (file: LogFile): Entry[] | undefined => attempt(() => [...new EntryReader(file).read()].flat());

/** The documents that a session's files have gained since `before`. */
export function* textUpdate(session: ListedSession, read: readonly ReadPart[], before: TextState): Steps<TextUpdate> {
  const readByPath = new Map(read.map((part) => [part.file.path, part]));
  const files: Record<string, IndexedFile> = {};
  const kept = new Set<string>();
  const chunks: Chunk[] = [];

  function* indexPart(part: FilePart): Steps<IndexedFile | undefined> {
    const {path, role} = part.file;
    const known = before.files[path];
    if (known?.version === versionOf(part)) {
      kept.add(path);
      return known;
    }
    const {entries = role === 'spill' ? spillEntries(part.file) : undefined, seal} = readByPath.get(path) ?? {};
    if (!entries) return undefined;
    if (attempt(() => hasOnlyGrown(part.file, known?.seal))) kept.add(path);
    const indexedTo = kept.has(path) ? known!.seal!.offset : 0;
    const builder = new DocumentBuilder();
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index]!;
      if (index % STEP_ITEMS === 0) yield;
      builder.add(entry, entry.offset < indexedTo);
      const next = entries[index + 1];
      if (next?.offset === entry.offset) continue;
      builder.endLine(entry);
      if (builder.bytes > (next ? CHUNK_BYTES : 0)) chunks.push({session: session.id, path, ...builder.take()});
    }
    return {version: versionOf(part), seal, labels: builder.labels.labels};
  }

  for (const part of session.parts) {
    const indexed = yield* indexPart(part);
    if (indexed) files[part.file.path] = indexed;
  }
  const times = read.map(({entries}) => entries.findLast(({at}) => at !== undefined)?.at ?? 0);
  const at = times.reduce((latest, time) => Math.max(latest, time), 0) || session.modifiedAt;
  return {files, removed: Object.keys(before.files).filter((path) => !kept.has(path)), chunks, at};
}
