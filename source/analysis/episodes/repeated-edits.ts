import {getOrAdd} from '../../base/collections.js';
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

const addedBy = ({before, after}: Edit): string[] => linesOnlyIn(after, before);
const removedBy = ({before, after}: Edit): string[] => linesOnlyIn(before, after);

export type Overlap = 'none' | 'files' | 'lines' | 'reverted';

/** How closely a turn's changes go back over those of the turn before it. */
export function overlapOf(earlier: readonly FileChange[], later: readonly FileChange[]): Overlap {
  const laterPaths = new Set(later.map(({path}) => path));
  const written = new Map<string, {readonly added: Set<string>; readonly edits: Set<string>}>();
  for (const {path, edits} of earlier) {
    if (!laterPaths.has(path)) continue;
    const file = getOrAdd(written, path, () => ({added: new Set<string>(), edits: new Set<string>()}));
    for (const edit of edits) {
      for (const line of addedBy(edit)) file.added.add(line);
      file.edits.add(`${edit.before}\0${edit.after}`);
    }
  }
  const redone = later.flatMap(({path, edits}) => {
    const file = written.get(path);
    return file ? edits.map((edit) => ({edit, file})) : [];
  });
  if (redone.some(({edit, file}) => file.edits.has(`${edit.after}\0${edit.before}`))) return 'reverted';
  if (redone.some(({edit, file}) => removedBy(edit).some((line) => file.added.has(line)))) return 'lines';
  return written.size > 0 ? 'files' : 'none';
}
