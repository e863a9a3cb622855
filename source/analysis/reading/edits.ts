import {diffArrays} from 'diff';
import {sumOf} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {changesOf, type Edit, type FileChange, type Hunk} from '../../formats/action.js';
import {type ToolCall} from '../../session/model.js';

export type DiffLine = {readonly sign: '+' | '-' | ' '; readonly text: string; readonly number?: number};
export type LineCounts = {readonly added: number; readonly removed: number};

/** Comparing costs the square of the changed lines. Past these, the old text is shown whole and then the new. */
const MOST_CHANGED_LINES = 500;
const MOST_COMPARED_CHARACTERS = 200_000;

export const sizeOfChange = ({edits}: FileChange): number =>
  sumOf(edits, ({before, after}) => before.length + after.length);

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

/** One diff for each of a change's edits; nothing when they are too large to compare. */
export const comparedDiffs = (change: FileChange): DiffLine[][] | undefined =>
  sizeOfChange(change) > MOST_COMPARED_CHARACTERS ? undefined : change.edits.map(diffOf);

/** The diffs of all the files that a call changes, from its input. */
export function diffsOf({action}: ToolCall): DiffLine[][] | undefined {
  const diffs = changesOf(action).map(comparedDiffs);
  return diffs.includes(undefined) ? undefined : diffs.flatMap((own) => own ?? []);
}

function hunkLines({oldStart, newStart, lines}: Hunk): DiffLine[] {
  let [oldNumber, newNumber] = [oldStart, newStart];
  return lines.flatMap((line): DiffLine[] => {
    if (line.startsWith('\\')) return [];
    const sign = line.startsWith('+') ? '+' : line.startsWith('-') ? '-' : ' ';
    const number = sign === '-' ? oldNumber : newNumber;
    if (sign !== '+') oldNumber++;
    if (sign !== '-') newNumber++;
    return [{sign, text: line.slice(1), number}];
  });
}

/** The client's own diff, which has the line numbers and the overwritten text that the call's input lacks. */
export const recordedDiffs = ({result}: ToolCall): DiffLine[][] | undefined =>
  result?.patch?.length ? result.patch.map(hunkLines) : undefined;

function countsOf(diffs: DiffLine[][] | undefined): LineCounts | undefined {
  const count = (wanted: string): number =>
    sumOf(diffs ?? [], (lines) => sumOf(lines, ({sign}) => Number(sign === wanted)));
  return diffs && {added: count('+'), removed: count('-')};
}

/** For each file that the call changes; undefined where the change is too large to count. */
export const lineCountsOf = memoised((call: ToolCall): Array<LineCounts | undefined> =>
  changesOf(call.action).map((change) => countsOf(recordedDiffs(call) ?? comparedDiffs(change))),
);

export const sumCounts = (counts: ReadonlyArray<LineCounts | undefined>): LineCounts => ({
  added: sumOf(counts, (count) => count?.added ?? 0),
  removed: sumOf(counts, (count) => count?.removed ?? 0),
});
