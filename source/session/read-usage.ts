import {spanOf} from '../base/collections.js';
import {errorCode} from '../base/input-error.js';
import {EntryReader} from '../formats/entry-reader.js';
import {type Entry, type EntryKind} from '../formats/entry.js';
import {type LogFile} from '../formats/log-file.js';
import {buildSession, type SessionPart} from './build-session.js';
import {type Session} from './model.js';
import {sessionUsage} from './session-usage.js';

const EMPTY = buildSession('', []);
const KEPT = new Set<EntryKind>(['context', 'usage', 'total', 'compaction', 'result']);

/** Most sessions name one folder and one branch, and are spared the rules that choose among several. */
function placed(id: string, contexts: readonly SessionPart[]): Session {
  const [{file, entries} = {}] = contexts;
  const first = entries?.[0] as Entry<'context'> | undefined;
  const isSame = (entry: Entry): boolean =>
    entry.kind === 'context' && entry.cwd === first!.cwd && entry.branch === first!.branch;
  if (!first || contexts.length > 1 || !entries!.every(isSame)) return buildSession(id, contexts);
  const {cwd: project, branch, client = EMPTY.client, forkOf} = first;
  return {...EMPTY, id, client, project, branch, forkOf, configFolder: file!.configFolder};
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
    const needsProject = file.agentId === undefined || contexts.length === 0;
    try {
      for (const entries of new EntryReader(file, {depth: 'usage', needsProject}).read()) {
        times.push(entries.at(-1)!.at);
        for (const entry of entries) if (KEPT.has(entry.kind)) (entry.kind === 'context' ? own : kept).push(entry);
      }
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
    }
    if (own.length > 0 && needsProject) contexts.push({file, entries: own});
  }
  return Object.assign(
    placed(id, contexts),
    {files: files.map(({path}) => path)},
    spanOf(times),
    sessionUsage(id, kept),
  );
}
