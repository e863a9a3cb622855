import {diffArrays} from 'diff';
import {sumOf} from '../../base/collections.js';
import {type JsonObject} from '../../base/files/json.js';
import {memoised} from '../../base/memo.js';
import {type ToolCall} from '../../session/model.js';
import {field, objectsIn} from './fields.js';

export type Edit = {readonly before: string; readonly after: string};
export type DiffLine = {readonly sign: '+' | '-' | ' '; readonly text: string; readonly number?: number};
export type LineCounts = {readonly added: number; readonly removed: number};

/** Comparing costs the square of the changed lines. Past these, the old text is shown whole and then the new. */
const MOST_CHANGED_LINES = 500;
const MOST_COMPARED_CHARACTERS = 200_000;

const replacement = (input: JsonObject): Edit => ({
  before: field(input, 'old_string'),
  after: field(input, 'new_string'),
});

const editors = new Map<string, (input: JsonObject) => Edit[]>([
  ['Edit', (input) => [replacement(input)]],
  ['MultiEdit', (input) => objectsIn(input, 'edits').map(replacement)],
  ['Write', (input) => [{before: '', after: field(input, 'content')}]],
  ['NotebookEdit', (input) => [{before: '', after: field(input, 'new_source')}]],
]);

export const isEditor = ({name}: ToolCall): boolean => editors.has(name);
export const editsOf = ({name, input}: ToolCall): Edit[] => editors.get(name)?.(input) ?? [];

export const sizeOfEdits = (call: ToolCall): number =>
  sumOf(editsOf(call), ({before, after}) => before.length + after.length);

const linesOf = (text: string): string[] => (text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : []);

function diffOf(edit: Edit): DiffLine[] {
  const [before, after] = [linesOf(edit.before), linesOf(edit.after)];
  const isComparable = before.length > 0 && after.length > 0;
  const changes = (isComparable && diffArrays(before, after, {maxEditLength: MOST_CHANGED_LINES})) || [
    {value: before, removed: true, added: false},
    {value: after, removed: false, added: true},
  ];
  return changes.flatMap(({value, added, removed}) =>
    value.map((text): DiffLine => ({sign: added ? '+' : removed ? '-' : ' ', text})),
  );
}

/** One diff for each of a call's edits; nothing when they are too large to compare. */
export const diffsOf = (call: ToolCall): DiffLine[][] | undefined =>
  sizeOfEdits(call) > MOST_COMPARED_CHARACTERS ? undefined : editsOf(call).map(diffOf);

export const lineCountsOf = memoised((call: ToolCall): LineCounts | undefined => {
  const lines = diffsOf(call)?.flat();
  const count = (wanted: string): number => sumOf(lines ?? [], ({sign}) => Number(sign === wanted));
  return lines && {added: count('+'), removed: count('-')};
});

/** Claude Code's own patch of the file, which has line numbers and context that the call's input lacks. */
export const recordedDiffs = (details: JsonObject): DiffLine[][] =>
  objectsIn(details, 'structuredPatch').map((hunk) => {
    let [oldNumber, newNumber] = [Number(field(hunk, 'oldStart')), Number(field(hunk, 'newStart'))];
    const lines: unknown[] = Array.isArray(hunk['lines']) ? hunk['lines'] : [];
    return lines.flatMap((line): DiffLine[] => {
      if (typeof line !== 'string' || line.startsWith('\\')) return [];
      const sign = line.startsWith('+') ? '+' : line.startsWith('-') ? '-' : ' ';
      const number = sign === '-' ? oldNumber : newNumber;
      if (sign !== '+') oldNumber++;
      if (sign !== '-') newNumber++;
      return [{sign, text: line.slice(1), number}];
    });
  });
