import {spanOf} from '../base/collections.js';
import {errorCode} from '../base/input-error.js';
import {usageSkimmer} from '../formats/claude/skimmers.js';
import {type LogFile} from '../formats/discover.js';
import {EntryReader} from '../formats/entry-reader.js';
import {type Entry} from '../formats/entry.js';
import {buildSession} from './build-session.js';
import {type Session} from './model.js';
import {usageOf} from './usage.js';

const EMPTY = buildSession('', []);

/**
 * A session with its project and token counts and nothing else, read several times sooner than the whole. Its times
 * are only sure to span those counts, unless it `needsSpan`, which takes every line.
 */
export function readUsage(id: string, files: readonly LogFile[], {needsSpan}: {needsSpan: boolean}): Session {
  const counts: Array<Entry<'usage'>> = [];
  const times: Array<number | undefined> = [];
  let project: string | undefined;
  const take = (entries: readonly Entry[]): void => {
    times.push(entries.at(-1)!.at);
    for (const entry of entries) if (entry.kind === 'usage') counts.push(entry);
  };
  // The main transcript knows the project best.
  for (const file of files.toSorted((a, b) => Number(a.agentId !== undefined) - Number(b.agentId !== undefined))) {
    if (file.role !== 'log') continue;
    try {
      const opening = new EntryReader(file);
      for (const entries of needsSpan || project === undefined ? opening.read() : []) {
        take(entries);
        project ??= opening.state.project;
        if (project !== undefined && !needsSpan) break;
      }
      if (needsSpan) continue;
      const rest = new EntryReader(file, {from: opening.state, skimmer: usageSkimmer()});
      for (const entries of rest.read()) take(entries);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
    }
  }
  return {...EMPTY, id, project, ...spanOf(times), usage: usageOf(counts)};
}
