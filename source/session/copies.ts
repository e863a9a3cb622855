import {getOrAdd} from './collections.js';
import {type Entry} from './entry.js';

/** What tells an entry from the others of its record. */
function partOf(entry: Entry): string {
  switch (entry.kind) {
    case 'call':
    case 'result':
      return entry.kind + entry.callId;
    case 'trace':
      return `${entry.kind}${entry.firing}${entry.outcome}${entry.command}`;
    default:
      return entry.kind;
  }
}

/** Lines of logs kept beside the transcript have no uuid; a second copy of such a log repeats them exactly. */
function loggedKey(entry: Entry): string | undefined {
  if (entry.kind === 'event') return `${entry.event} ${entry.at} ${entry.callId} ${entry.agent} ${entry.value}`;
  if (entry.kind !== 'trace' || entry.form !== 'invocation') return undefined;
  return `${entry.name} ${entry.at} ${entry.command} ${entry.firing} ${entry.durationMs}`;
}

const isRow = (entry: Entry): boolean => entry.kind === 'notice' || entry.kind === 'unknown' || entry.kind === 'prompt';

/**
 * One list from a session's files, fullest first, with each record once: a run folder repeats the native transcript,
 * and a resumed session repeats its own records.
 */
export function withoutCopies(files: ReadonlyArray<readonly Entry[]>): Entry[] {
  const kept: Entry[] = [];
  const byUuid = new Map<string, Entry[]>();
  const loggedIn = new Map<string, string>();
  const transcriptOf = new Map<string | undefined, string>();

  const isCopy = (entry: Entry): boolean => {
    // Token counts grow from copy to copy, and the largest is chosen later.
    if (entry.kind === 'usage' || entry.kind === 'agent') return false;
    if (entry.uuid === undefined) {
      const key = loggedKey(entry);
      if (key) return getOrAdd(loggedIn, key, () => entry.file) !== entry.file;
      return isRow(entry) && getOrAdd(transcriptOf, entry.agent, () => entry.file) !== entry.file;
    }
    if (!transcriptOf.has(entry.agent)) transcriptOf.set(entry.agent, entry.file);
    const earlier = getOrAdd(byUuid, entry.uuid, () => []);
    const first = earlier[0];
    const isElsewhere = first !== undefined && (first.offset !== entry.offset || first.file !== entry.file);
    if (isElsewhere && earlier.some((other) => other.agent === entry.agent && partOf(other) === partOf(entry))) {
      return true;
    }
    earlier.push(entry);
    return false;
  };

  const isSubagentFile = (entries: readonly Entry[]): number => Number(entries[0]?.agent !== undefined);
  const extent = (entries: readonly Entry[]): number => entries.findLast(({uuid}) => uuid)?.line ?? 0;
  // Subagents' own files go first, so that they win over the copies embedded in the main transcript.
  const ordered = files.toSorted((a, b) => isSubagentFile(b) - isSubagentFile(a) || extent(b) - extent(a));
  for (const entries of ordered) for (const entry of entries) if (!isCopy(entry)) kept.push(entry);
  return kept;
}
