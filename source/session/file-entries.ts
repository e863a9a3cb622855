import {groupBy} from '../base/collections.js';
import {type Entry} from '../formats/entry.js';
import {sessionIdOf, type LogFile} from '../formats/log-file.js';

/** Bad lines are only counted, but a log with no good one would otherwise look empty. */
export const problemWith = (file: LogFile, entries: readonly Entry[]): string | undefined =>
  file.role === 'log' && entries.length > 0 && entries.every(({kind}) => kind === 'unread')
    ? 'no line could be read: a log has one JSON object on each line'
    : undefined;

/** A file's entries by session. A bad line in a log of many sessions is counted with the line before it. */
export function entriesBySession(file: LogFile, entries: readonly Entry[]): Map<string, Entry[]> {
  let named = entries.find(({session}) => session)?.session;
  return groupBy(entries, (entry) => {
    if (entry.kind !== 'unread') named = entry.session;
    return sessionIdOf(file, named);
  });
}
