import {type Entry} from '../formats/entry.js';
import {sessionIdOf, type LogFile} from '../formats/log-file.js';
import {whyPassedOver} from '../formats/placement.js';

/** Bad lines are only counted, but a log with no good one would otherwise look empty. */
export function problemWith(file: LogFile, entries: readonly Entry[]): string | undefined {
  if (file.role !== 'log') return undefined;
  if (entries.length === 0) return file.isPlaced ? undefined : whyPassedOver(file);
  const isUnread = entries.every(({kind}) => kind === 'unread');
  return isUnread ? 'no line could be read: a log has one JSON object on each line' : undefined;
}

/** A file's entries by session. A bad line in a log of many sessions is counted with the line before it. */
export function entriesBySession(file: LogFile, entries: readonly Entry[]): Map<string, Entry[]> {
  let named = entries.find(({session}) => session)?.session;
  return Map.groupBy(entries, (entry) => {
    if (entry.kind !== 'unread') named = entry.session;
    return sessionIdOf(file, named);
  });
}
