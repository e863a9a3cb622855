import {accessSync, constants} from 'node:fs';
import {spanOf} from '../base/collections.js';
import {describeError, errorCode} from '../base/input-error.js';
import {textSkimmer, type Skimmer} from '../formats/claude/skimmers.js';
import {type LogFile} from '../formats/discover.js';
import {EntryReader, isRecognised, sessionIdOf} from '../formats/entry-reader.js';
import {type Entry} from '../formats/entry.js';
import {entriesBySession, PASSED_OVER, problemWith} from '../session/load-sessions.js';
import {canResume, checkpointOf, type Checkpoint} from './checkpoint.js';
import {lastTimeOf} from './last-time.js';
import {OutlineBuilder, type PackedOutline} from './outline-builder.js';
import {DocumentBuilder, type Documents, type DocumentState} from './search/documents.js';
import {isSiftable, sieveOf, type Sieve} from './search/sieve.js';

/**
 * The index is built in layers, each from the logs and only when something asks for it: `outline` for figures, `terms`
 * for search, and `usage`, which only knows whose each file is, for token counts that are taken straight from the logs.
 */
export type LayerName = 'usage' | 'outline' | 'terms';

/** What the index needs of every file at each start. */
export type FileFacts = {
  readonly sessions: readonly string[];
  readonly bytesRead: number;
  readonly project?: string;
  readonly startedAt?: number;
  readonly endedAt?: number;
  /** Ranks the file's search hits, and dates those that have no time of their own. */
  readonly lastAt?: number;
  readonly problem?: string;
};

/** What it needs only to go on reading the file. */
export type FileProgress = {readonly checkpoint: Checkpoint; readonly documents?: DocumentState};

export type ReadTask = {
  readonly file: LogFile;
  readonly layer: LayerName;
  /** For the terms of one search: lines without these words may be left out. */
  readonly words?: readonly string[];
  readonly before?: {readonly facts: FileFacts; readonly progress: FileProgress};
};

export type FileUpdate = {
  readonly isAppended: boolean;
  readonly isAtEnd: boolean;
  readonly facts: FileFacts;
  readonly progress?: FileProgress;
  readonly outlines?: PackedOutline[];
  readonly documents?: Documents;
};

export type ReadResult = FileUpdate | {readonly failure: string; readonly isGone: boolean};

/** A large file is stored in stretches, which bounds memory and lets an interrupted build go on. */
const STRETCH_BYTES = 16 * 2 ** 20;

/** The session of a file's transcript records. */
function sessionOf(file: LogFile): string {
  accessSync(file.path, constants.R_OK);
  const reader = new EntryReader(file);
  if ((file.sessionId ?? file.fallbackId) === undefined) for (const _ of reader.read()) if (reader.state.owner) break;
  return sessionIdOf(file, undefined, reader.state.owner);
}

/** A log stays unreadable until a line of it is read. */
const problemSince = ({problem}: FileFacts, added: readonly Entry[]): string | undefined =>
  added.every(({kind}) => kind === 'unread') ? problem : undefined;

/** Lines are dropped only once the file is placed, because its first lines name its project and session. */
function sifting(skimmer: Skimmer, sieve: Sieve, isPlaced: () => boolean): Skimmer {
  let mayDrop = false;
  return (bytes) => ((mayDrop ||= isPlaced()) && !sieve(bytes) ? null : skimmer(bytes));
}

function readStretch({file, layer, before}: ReadTask, sieve: Sieve | undefined): FileUpdate {
  const resumed = before && canResume(file, before.progress.checkpoint) ? before : undefined;
  if (!resumed && !isRecognised(file)) {
    return {isAppended: false, isAtEnd: true, facts: {sessions: [], bytesRead: 0, problem: PASSED_OVER}};
  }
  if (layer === 'usage') return {isAppended: false, isAtEnd: true, facts: {sessions: [sessionOf(file)], bytesRead: 0}};
  const isPlaced = (): boolean => reader.state.project !== undefined && reader.state.owner !== undefined;
  const skimmer = sieve && isSiftable(file) ? sifting(textSkimmer(), sieve, isPlaced) : textSkimmer();
  const reader: EntryReader = new EntryReader(file, {
    from: resumed?.progress.checkpoint.reader,
    skimmer: layer === 'terms' ? skimmer : undefined,
  });
  const builder = layer === 'terms' ? new DocumentBuilder(resumed?.progress.documents) : new OutlineBuilder();
  const pauseAt = reader.state.position.offset + STRETCH_BYTES;
  const oneBySession = new Map<string | undefined, Entry>();
  const times = [resumed?.facts.startedAt, resumed?.facts.endedAt];
  let isAtEnd = true;
  for (const entries of reader.read()) {
    const last = entries.at(-1)!;
    if (last.kind !== 'unread' || oneBySession.size === 0) oneBySession.set(last.session, last);
    times.push(last.at);
    builder.addLine(entries);
    isAtEnd = last.offset < pauseAt;
    if (!isAtEnd) break;
  }

  const {state, tail} = reader;
  const samples = [...oneBySession.values(), ...(tail ? [tail] : [])];
  const sessions = entriesBySession(file, samples, state.owner).keys();
  const lastAt = layer === 'terms' && isAtEnd ? lastTimeOf(file) : undefined;
  const facts: FileFacts = {
    sessions: [...new Set([...(resumed?.facts.sessions ?? []), ...sessions])],
    bytesRead: state.position.offset,
    project: state.project,
    problem: resumed ? problemSince(resumed.facts, samples) : problemWith(file, samples),
    lastAt,
    ...spanOf([...times, lastAt]),
  };
  const update = {isAppended: resumed !== undefined, isAtEnd, facts};
  const checkpoint = checkpointOf(file, state, isAtEnd);
  if (builder instanceof OutlineBuilder) {
    return {...update, progress: {checkpoint}, outlines: builder.finish(file, state.owner, tail)};
  }
  return {...update, progress: {checkpoint, documents: builder.state}, documents: builder.finish()};
}

/** Reads the next stretch of each file. It touches no database, so it can run on any thread. */
export function readFiles(tasks: readonly ReadTask[]): ReadResult[] {
  const sieve = tasks[0]?.words && sieveOf(tasks[0].words);
  return tasks.map((task) => {
    try {
      return readStretch(task, sieve);
    } catch (error) {
      return {failure: describeError(error), isGone: errorCode(error) === 'ENOENT'};
    }
  });
}
