import {type Entry} from '../formats/entry.js';

/** What tells an entry from the others of its record. */
export function partOf(entry: Entry): string {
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

/** Counts and links grow from copy to copy, so all are kept, and the best is chosen later. */
export const isCumulative = ({kind}: Entry): boolean => ['usage', 'total', 'agent'].includes(kind);

const textOf = (entry: Entry): string => ('text' in entry ? (entry.text ?? '') : '');

/** A key for each entry that is the same in every copy. An entry with no uuid is known by the record before it. */
function keysOf(entries: readonly Entry[]): string[] {
  const counts = new Map<string, number>();
  let previous = '';
  return entries.map((entry) => {
    previous = entry.uuid ?? previous;
    const key = `${previous} ${entry.agent} ${partOf(entry)} ${entry.uuid ? '' : `-${textOf(entry).slice(0, 100)}`}`;
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return `${key} ${count}`;
  });
}

/**
 * Two copies of a transcript as one. What only `other` holds goes between the shared records around it, by time, and
 * of a record that both hold the longer text is kept: a transcript that was trimmed in place loses nothing.
 */
export function mergeCopies(base: readonly Entry[], other: readonly Entry[]): Entry[] {
  const positions = new Map(keysOf(base).map((key, position) => [key, position]));
  const native = new Set(base.flatMap(({uuid, isStreamed}) => (uuid && !isStreamed ? uuid : [])));
  // A stream capture words records less exactly than the transcript does, and repeats its notices under other ids.
  const isEcho = ({isStreamed, uuid = '', kind}: Entry): boolean =>
    Boolean(isStreamed) && native.size > 0 && (native.has(uuid) || ['notice', 'unknown', 'context'].includes(kind));
  const merged: Entry[] = [];
  let cursor = 0;
  let pending: Entry[] = [];

  const advanceTo = (end: number): void => {
    for (const entry of pending) {
      const at = entry.at ?? -Infinity;
      while (cursor < end && (base[cursor]!.at ?? -Infinity) <= at && entry.at) merged.push(base[cursor++]!);
      merged.push(entry);
    }
    pending = [];
    while (cursor < end) merged.push(base[cursor++]!);
  };

  for (const [index, key] of keysOf(other).entries()) {
    const entry = other[index]!;
    const position = positions.get(key);
    if (position === undefined || isCumulative(entry)) {
      if (isCumulative(entry) || !isEcho(entry)) pending.push(entry);
    } else if (position >= cursor) {
      advanceTo(position);
      merged.push(!isEcho(entry) && textOf(entry).length > textOf(base[position]!).length ? entry : base[position]!);
      cursor++;
    }
  }
  // A copy that was taken in mid-write ends with part of a line that the other has whole.
  const isAhead = pending.some((entry) => entry.uuid && !isCumulative(entry));
  if (pending.at(-1)?.kind === 'unread' && !isAhead && cursor < base.length) pending.pop();
  advanceTo(base.length);
  return merged;
}
