import {spanOf} from '../base/collections.js';
import {errorCode} from '../base/input-error.js';
import {EntryReader} from '../formats/entry-reader.js';
import {type Entry, type EntryKind} from '../formats/entry.js';
import {type LogFile} from '../formats/log-file.js';
import {buildSession, type SessionPart} from './build-session.js';
import {type Session} from './model.js';
import {sessionUsage} from './session-usage.js';

const KEPT = new Set<EntryKind>(['context', 'usage', 'total', 'compaction', 'result']);

/** The opening lines are read in full until one names the project. */
function* skim(file: LogFile, needsProject: boolean): Generator<Entry[]> {
  const opening = new EntryReader(file);
  for (const entries of needsProject ? opening.read() : []) {
    yield entries;
    if (opening.state.project !== undefined) break;
  }
  yield* new EntryReader(opening.file, {from: opening.state, depth: 'usage'}).read();
}

/**
 * A session with its project and usage and no rows, read several times sooner than the whole. Its times are only sure
 * to span its usage.
 */
export function readUsage(id: string, files: readonly LogFile[]): Session {
  const kept: Entry[] = [];
  const times: Array<number | undefined> = [];
  const contexts: SessionPart[] = [];
  // The main transcript knows the project best.
  for (const file of files.toSorted((a, b) => Number(a.agentId !== undefined) - Number(b.agentId !== undefined))) {
    if (file.role !== 'log') continue;
    const own: Entry[] = [];
    try {
      for (const entries of skim(file, file.agentId === undefined || contexts.length === 0)) {
        times.push(entries.at(-1)!.at);
        for (const entry of entries) if (KEPT.has(entry.kind)) (entry.kind === 'context' ? own : kept).push(entry);
      }
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
    }
    if (own.length > 0) contexts.push({file, entries: own});
  }
  const usage = sessionUsage(id, kept);
  return {...buildSession(id, contexts), files: files.map(({path}) => path), ...spanOf(times), ...usage};
}
