import {sumOf} from '../base/collections.js';
import {type Entry} from '../formats/entry.js';
import {repeatedLogLines} from './event-copies.js';
import {isCumulative, mergeCopies, partOf} from './merge-copies.js';

type Files = ReadonlyArray<readonly Entry[]>;

const isSameLine = (a: Entry, b: Entry): boolean => a.offset === b.offset && a.file === b.file;

const isTranscript = (entries: readonly Entry[]): boolean => entries.some(({uuid}) => uuid !== undefined);

/** The copies of one thread's transcript as one, built on the fullest that is no stream capture. */
function mergedThread(copies: Files): readonly Entry[] {
  if (copies.length === 1) return copies[0]!;
  return copies
    .map((entries) => ({entries, size: sumOf(entries, ({uuid, isStreamed}) => Number(Boolean(uuid) && !isStreamed))}))
    .sort((a, b) => b.size - a.size || b.entries.length - a.entries.length || byPath(a.entries, b.entries))
    .map(({entries}) => entries)
    .reduce(mergeCopies);
}

const byPath = (a: readonly Entry[], b: readonly Entry[]): number => (a[0]!.file < b[0]!.file ? -1 : 1);

/** Subagents' own files go first, so that they win over the copies embedded in the main transcript. */
function subagentsFirst(files: Files): Files {
  const isMain = (entries: readonly Entry[]): number => Number(entries[0]!.agent === undefined);
  return files.toSorted((a, b) => isMain(a) - isMain(b) || byPath(a, b));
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

/** The bad lines of a hook log that another copy of it has too, known by the time on the line before them. */
function repeatedBadLines(logs: Files): Entry[] {
  const firsts = new Map<string, string>();
  return logs.flatMap((entries) => {
    let after: number | undefined;
    return entries.filter((entry) => {
      after = entry.at ?? after;
      const key = entry.kind === 'unread' && `${entry.agent} ${entry.line} ${after}`;
      return key && firsts.getOrInsertComputed(key, () => entry.file) !== entry.file;
    });
  });
}

/**
 * One list from a session's files, with each record once: a run folder or a stream capture repeats the native
 * transcript, and a resumed session repeats its own records.
 */
export function withoutCopies(files: Files): Entry[] {
  const sorted = subagentsFirst(files.filter(({length}) => length > 0));
  const logs = sorted.filter((entries) => !isTranscript(entries));
  const threads = [...Map.groupBy(sorted.filter(isTranscript), ([first]) => first!.agent).values()].map(mergedThread);
  const repeated = new Set([...repeatedLogLines(sorted), ...repeatedBadLines(logs)]);
  const ids = repeatedIds(threads);
  const mainHooks = mainHookRecords(threads, ids);
  const originals = new Map<string, Entry>();

  const isCopy = (entry: Entry): boolean => {
    const {kind, uuid, agent} = entry;
    if (uuid === undefined) return repeated.has(entry);
    if (!ids.has(uuid) || isCumulative(entry)) return false;
    if (kind === 'trace' && agent && mainHooks.has(uuid)) return true;
    const original = originals.getOrInsertComputed(`${uuid} ${agent} ${partOf(entry)}`, () => entry);
    return !isSameLine(entry, original);
  };

  const kept: Entry[] = [];
  for (const entries of [...threads, ...logs]) for (const entry of entries) if (!isCopy(entry)) kept.push(entry);
  return kept;
}
