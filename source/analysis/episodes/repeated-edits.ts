import {type Edit, type FileChange} from '../../formats/action.js';

// Shorter lines, such as a closing brace, are the same everywhere.
const SHORTEST_LINE = 12;

const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_LINE);

function linesOnlyIn(text: string, other: string): string[] {
  const known = new Set(linesOf(other));
  return linesOf(text).filter((line) => !known.has(line));
}

/** The edits that two turns made to one file. */
export type SharedFile = {readonly earlier: readonly Edit[]; readonly later: readonly Edit[]};

const editsOf = (changes: readonly FileChange[]): Edit[] => changes.flatMap(({edits}) => edits);

export function sharedFiles(earlier: readonly FileChange[], later: readonly FileChange[]): SharedFile[] {
  const laterByPath = Map.groupBy(later, ({path}) => path);
  const shared = earlier.filter(({path}) => laterByPath.has(path));
  return Array.from(
    Map.groupBy(shared, ({path}) => path),
    ([path, changes]) => ({earlier: editsOf(changes), later: editsOf(laterByPath.get(path)!)}),
  );
}

/** A later edit is the exact opposite of an earlier one. */
export const isUndone = ({earlier, later}: SharedFile): boolean =>
  later.some(
    ({before, after}) => before !== after && earlier.some((edit) => edit.before === after && edit.after === before),
  );

/** A later edit takes away a line that an earlier one added. */
export function isRedone({earlier, later}: SharedFile): boolean {
  const added = new Set(earlier.flatMap(({before, after}) => linesOnlyIn(after, before)));
  return later.some(({before, after}) => linesOnlyIn(before, after).some((line) => added.has(line)));
}
