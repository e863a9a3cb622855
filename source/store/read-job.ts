import {type LogFile} from '../logs/discover.js';
import {describeError, errorCode} from '../logs/input-error.js';
import {spanOf} from '../session/collections.js';
import {EntryReader, isRecognised} from '../session/entry-reader.js';
import {type Entry} from '../session/entry.js';
import {entriesBySession, PASSED_OVER} from '../session/load-sessions.js';
import {outlineOf} from '../session/outline.js';
import {canResume, checkpointOf, type Checkpoint} from './checkpoint.js';
import {type Depth} from './explorer.js';
import {packOutline} from './outline-codec.js';
import {DocumentBuilder, type Documents, type DocumentState} from './search/documents.js';

/** What the index needs of every file at each start. */
export type FileFacts = {
  readonly sessions: readonly string[];
  readonly bytesRead: number;
  readonly project?: string;
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly problem?: string;
};

/** What it needs only to go on reading the file. */
export type FileProgress = DocumentState & {readonly checkpoint: Checkpoint};

export type ReadTask = {
  readonly file: LogFile;
  readonly depth: Depth;
  readonly before?: {readonly facts: FileFacts; readonly progress: FileProgress};
};

export type FileUpdate = {
  readonly isAppended: boolean;
  readonly isAtEnd: boolean;
  readonly facts: FileFacts;
  readonly progress?: FileProgress;
  /** `isTail` marks a cut last line, which the next update replaces. */
  readonly outlines: Array<{readonly session: string; readonly isTail: boolean; readonly bytes: Uint8Array}>;
  readonly documents?: Documents;
};

export type ReadResult = FileUpdate | {readonly failure: string; readonly isGone: boolean};

/** A large file is stored in stretches, which bounds memory and lets an interrupted build go on. */
const STRETCH_BYTES = 16 * 2 ** 20;

function readStretch({file, depth, before}: ReadTask): FileUpdate {
  const resumed = before && canResume(file, before.progress.checkpoint) ? before : undefined;
  if (!resumed && !isRecognised(file)) {
    return {isAppended: false, isAtEnd: true, facts: {sessions: [], bytesRead: 0, problem: PASSED_OVER}, outlines: []};
  }
  const reader = new EntryReader(file, {from: resumed?.progress.checkpoint.reader, isUsageOnly: depth === 'usage'});
  const builder = new DocumentBuilder(resumed?.progress);
  const pauseAt = reader.state.position.offset + STRETCH_BYTES;
  const kept: Entry[] = [];
  let isAtEnd = true;
  for (const entries of reader.read()) {
    if (depth === 'full') builder.addLine(entries);
    for (const entry of entries) {
      const outline =
        depth === 'full' || entry.kind === 'usage' || entry.kind === 'context' ? outlineOf(entry) : undefined;
      if (outline) kept.push(outline);
    }
    const {offset} = reader.state.position;
    isAtEnd = offset < pauseAt || offset >= file.size;
    if (!isAtEnd) break;
  }

  const {state, tail} = reader;
  const bySession = [...entriesBySession(file, tail ? [...kept, tail] : kept, state.owner)];
  const facts: FileFacts = {
    sessions: [...new Set([...(resumed?.facts.sessions ?? []), ...bySession.map(([session]) => session)])],
    bytesRead: state.position.offset,
    project: resumed?.facts.project ?? kept.find((entry) => entry.kind === 'context')?.cwd,
    ...spanOf([resumed?.facts.startedAt, resumed?.facts.endedAt, ...kept.map(({at}) => at)]),
  };
  const outlines = bySession.flatMap(([session, entries]) => {
    const cut = entries.at(-1) === tail ? entries.splice(-1) : [];
    return [entries, cut].flatMap((part) =>
      part.length > 0 ? [{session, isTail: part === cut, bytes: packOutline(part)}] : [],
    );
  });
  const {documents, state: documentState} = builder.finish();
  const progress = {...documentState, checkpoint: checkpointOf(file, state, isAtEnd)};
  return {isAppended: resumed !== undefined, isAtEnd, facts, progress, outlines, documents};
}

/** Reads the next stretch of each file. It touches no database, so it can run on any thread. */
export const readFiles = (tasks: readonly ReadTask[]): ReadResult[] =>
  tasks.map((task) => {
    try {
      return readStretch(task);
    } catch (error) {
      return {failure: describeError(error), isGone: errorCode(error) === 'ENOENT'};
    }
  });
