import {asString, isObject, type JsonObject} from '../../base/files/json.js';
import {type Edit, type FileChange, type Hunk} from '../action.js';

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/gm;
const OPERATIONS = {Add: 'write', Update: 'edit', Delete: 'delete'} as const;

/** The lines of each `@@` section of a diff, with the header that opens it. */
function sectionsOf(diff: string): Array<{header: string; lines: string[]}> {
  const sections = [{header: '', lines: [] as string[]}];
  for (const line of diff.split(/\r?\n/)) {
    if (line.startsWith('@@')) sections.push({header: line, lines: []});
    else if (/^[-+ ]/.test(line)) sections.at(-1)!.lines.push(line);
  }
  return sections.filter(({lines}) => lines.length > 0);
}

const without = (lines: readonly string[], sign: string): string =>
  lines.flatMap((line) => (line.startsWith(sign) ? [] : `${line.slice(1)}\n`)).join('');

const editsOf = (diff: string): Edit[] =>
  sectionsOf(diff).map(({lines}) => ({before: without(lines, '+'), after: without(lines, '-')}));

/** The changes that `apply_patch` is asked to make. */
export function changesInPatch(patch: string): FileChange[] {
  const headers = [...patch.matchAll(FILE_HEADER)];
  return headers.map(({0: header, 1: verb, 2: path, index}, position) => {
    const body = patch.slice(index + header.length, headers[position + 1]?.index);
    const movedTo = /^\s*\*\*\* Move to: (.+)/.exec(body)?.[1];
    return {path: path!.trim(), operation: OPERATIONS[verb as keyof typeof OPERATIONS], edits: editsOf(body), movedTo};
  });
}

/** The changes that an event reports, by path. */
export const changesInEvent = (changes: JsonObject): FileChange[] =>
  Object.entries(changes).flatMap(([path, change]): FileChange[] => {
    if (!isObject(change)) return [];
    const content = asString(change['content']) ?? '';
    if (change['type'] === 'add') return [{path, operation: 'write', edits: [{before: '', after: content}]}];
    if (change['type'] === 'delete') return [{path, operation: 'delete', edits: [{before: content, after: ''}]}];
    const edits = editsOf(asString(change['unified_diff']) ?? '');
    return [{path, operation: 'edit', edits, movedTo: asString(change['move_path'])}];
  });

/** The diff with its line numbers, where the event is about one file. */
export function hunksInEvent(changes: JsonObject): Hunk[] | undefined {
  const [change, ...others] = Object.values(changes);
  const diff = isObject(change) && others.length === 0 ? asString(change['unified_diff']) : undefined;
  if (diff === undefined) return undefined;
  return sectionsOf(diff).flatMap(({header, lines}) => {
    const starts = /^@@ -(\d+)\S* \+(\d+)/.exec(header);
    return starts ? {oldStart: Number(starts[1]), newStart: Number(starts[2]), lines} : [];
  });
}
