import {earliestFirst, firstIndexWhere, getOrAdd, groupBy} from '../base/collections.js';
import {type Entry} from '../formats/entry.js';

type Files = ReadonlyArray<readonly Entry[]>;

/** Two loggers stamp one event a little apart, and some cut times to whole seconds. */
const SAME_EVENT_WITHIN_MS = 2000;

const isSameLine = (a: Entry, b: Entry): boolean => a.offset === b.offset && a.file === b.file;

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

const isLogged = (entry: Entry): boolean =>
  entry.kind === 'event' || (entry.kind === 'trace' && entry.form === 'invocation');

function loggedKey(entry: Entry): string {
  if (entry.kind === 'event') return `${entry.event} ${entry.callId} ${entry.agent} ${entry.value}`;
  const {name, at, command, firing, durationMs} = entry as Entry<'trace'>;
  return `${name} ${at} ${command} ${firing} ${durationMs}`;
}

/** Lines of logs kept beside the transcript have no uuid, so those that another log holds are found by content. */
function repeatedLogLines(files: Files): Set<Entry> {
  const repeated = new Set<Entry>();
  const logs = files.map((entries) => entries.filter(isLogged)).filter(({length}) => length > 0);
  if (logs.length < 2) return repeated;
  for (const alike of groupBy(logs.flat(), loggedKey).values()) {
    const times: number[] = [];
    // For each log, how many of the distinct lines so far it has accounted for.
    const passed = new Map<string, number>();
    for (const line of alike.sort(earliestFirst)) {
      const at = line.at ?? Infinity;
      const firstNear = firstIndexWhere(times, (time) => time >= at - SAME_EVENT_WITHIN_MS);
      const next = Math.max(firstNear, passed.get(line.file) ?? 0);
      if (next < times.length) repeated.add(line);
      else times.push(at);
      passed.set(line.file, next + 1);
    }
  }
  return repeated;
}

/** Subagents' own files go first, so that they win over the copies embedded in the main transcript. */
function fullestFirst(files: Files): Files {
  return files
    .map((entries) => ({
      entries,
      isSubagent: Number(entries[0]?.agent !== undefined),
      extent: entries.findLast(({uuid}) => uuid)?.line ?? 0,
      path: entries[0]?.file ?? '',
    }))
    .sort((a, b) => b.isSubagent - a.isSubagent || b.extent - a.extent || (a.path < b.path ? -1 : 1))
    .map(({entries}) => entries);
}

/** The ids that more than one line has. Most sessions have none, and are spared a key for every entry. */
function repeatedIds(files: Files): Set<string | undefined> {
  const firsts = new Map<string, Entry>();
  const repeated = new Set<string | undefined>();
  for (const entries of files) {
    for (const entry of entries) {
      const first = entry.uuid === undefined ? entry : firsts.get(entry.uuid);
      if (!first) firsts.set(entry.uuid!, entry);
      else if (!isSameLine(first, entry)) repeated.add(entry.uuid);
    }
  }
  return repeated;
}

/** A forked subagent's file opens with its parent's records: the hooks in them ran in the main thread. */
function mainHookRecords(files: Files, among: ReadonlySet<string | undefined>): Set<string | undefined> {
  const uuids = new Set<string | undefined>();
  for (const entries of among.size > 0 ? files : [])
    for (const {kind, agent, uuid} of entries) if (kind === 'trace' && !agent && among.has(uuid)) uuids.add(uuid);
  return uuids;
}

const isRow = (entry: Entry): boolean => entry.kind === 'notice' || entry.kind === 'unknown' || entry.kind === 'prompt';

/**
 * One list from a session's files, fullest first, with each record once: a run folder repeats the native transcript,
 * and a resumed session repeats its own records.
 */
export function withoutCopies(files: Files): Entry[] {
  const ordered = fullestFirst(files);
  const repeated = repeatedLogLines(ordered);
  const ids = repeatedIds(files);
  const mainHooks = mainHookRecords(files, ids);
  const originals = new Map<string, Entry>();
  const transcriptOf = new Map<string | undefined, string>();

  const isCopy = (entry: Entry): boolean => {
    const {kind, uuid, agent, file} = entry;
    // Token counts grow from copy to copy, and the largest is chosen later.
    if (kind === 'usage' || kind === 'agent') return false;
    if (uuid === undefined)
      return isRow(entry) ? getOrAdd(transcriptOf, agent, () => file) !== file : repeated.has(entry);
    if (kind === 'trace' && agent && mainHooks.has(uuid)) return true;
    if (!transcriptOf.has(agent)) transcriptOf.set(agent, file);
    return (
      ids.has(uuid) &&
      !isSameLine(
        entry,
        getOrAdd(originals, `${uuid} ${agent} ${partOf(entry)}`, () => entry),
      )
    );
  };

  const kept: Entry[] = [];
  for (const entries of ordered) for (const entry of entries) if (!isCopy(entry)) kept.push(entry);
  return kept;
}
