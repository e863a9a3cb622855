import {localDay} from '../../base/time.js';
import {childrenOf, onlyCallOf, rowsOfKind, type Row} from '../../session/model.js';
import {type Folds, type Screen} from '../state/state.js';
import {rememberLast} from './content.js';
import {groupsOf, type Group} from './row-groups.js';
import {filterOf, isBookkeeping, isQuietHook, rowKey} from './row-kinds.js';

/** A row on screen. A child has its parent's `rowIndex`. */
export type TimelineEntry = {
  readonly row: Row;
  readonly rowIndex: number;
  readonly branch?: '├' | '└';
  /** Set where the entry stands for all of a folded group. */
  readonly group?: Group;
  /** Set where the row is the only call of this script, and is shown in its place. */
  readonly script?: Row;
  /** The entry is the line that gives the date above its row. */
  readonly isDivider?: boolean;
  /** How many rows are folded into it. */
  folded: number;
};

const isFolded = ({isAll}: Folds, isException: boolean, byDefault = false): boolean =>
  (isAll ?? byDefault) !== isException;

export const isTurnFolded = (folds: Folds, {turn}: Row): boolean => isFolded(folds, folds.exceptions.has(turn));

const wantsHooks = (mode: number): boolean => filterOf(mode).name === 'hooks';

/** Several quiet hooks start folded: under every call, they would bury the session. */
export function isCallFolded(folds: Folds, mode: number, row: Row): boolean {
  const runs = rowsOfKind(row.children, 'hook');
  const isCrowded = runs.length > 2 && runs.every(isQuietHook) && !wantsHooks(mode);
  return isFolded(folds, folds.exceptions.size > 0 && folds.exceptions.has(rowKey(row)), isCrowded);
}

export const isGroupFolded = (folds: Folds, mode: number, group: Group): boolean =>
  isFolded(folds, folds.exceptions.size > 0 && folds.exceptions.has(rowKey(group[0]!)), !wantsHooks(mode));

export function toggleFold(folds: Folds, key: string | number): Folds {
  const exceptions = new Set(folds.exceptions);
  if (!exceptions.delete(key)) exceptions.add(key);
  return {...folds, exceptions};
}

const startOfNextDay = (at: number): number => new Date(at).setHours(24, 0, 0, 0);

/** A timeline that spans several days gets a divider above the first row of each. */
function withDividers(entries: readonly TimelineEntry[]): readonly TimelineEntry[] {
  const divided: TimelineEntry[] = [];
  let dayEnd = -Infinity;
  for (const entry of entries) {
    const {at} = entry.row;
    if (at !== undefined && at >= dayEnd && !entry.branch) {
      divided.push({row: entry.row, rowIndex: entry.rowIndex, isDivider: true, folded: 0});
      dayEnd = startOfNextDay(at);
    }
    divided.push(entry);
  }
  return divided.length > entries.length + 1 ? divided : entries;
}

export const keyOfEntry = ({row, isDivider}: TimelineEntry): string => (isDivider ? localDay(row.at!) : rowKey(row));

export const indexOfRow = (entries: readonly TimelineEntry[], row: Row): number =>
  entries.findIndex(
    (entry) => !entry.isDivider && (entry.row === row || entry.script === row || entry.group?.includes(row)),
  );

const flatten = rememberLast(
  (rows: readonly Row[], mode: number, showsHidden: boolean, turnFolds: Folds, callFolds: Folds) => {
    const {keeps} = filterOf(mode);
    const isShown = (row: Row, isChild: boolean): boolean => showsHidden || !isBookkeeping(row, isChild);
    const groups = groupsOf(rows);
    const entries: TimelineEntry[] = [];
    for (const [rowIndex, row] of rows.entries()) {
      const only = showsHidden ? undefined : onlyCallOf(row);
      const head = only ? {row: only, script: row, rowIndex} : {row, rowIndex};
      const children = childrenOf(row).filter((child) => child !== only && isShown(child, true) && keeps(child));
      if (!isShown(row, false) || !(row.kind === 'prompt' || keeps(row) || children.length > 0)) continue;
      const isInFold = isTurnFolded(turnFolds, row);
      const last = entries.at(-1);
      const group = groups.get(row);
      if (isInFold && last && rows[last.rowIndex]!.turn === row.turn) {
        last.folded += 1 + children.length;
      } else if (group && isGroupFolded(callFolds, mode, group)) {
        if (row === group[0]) entries.push({row, rowIndex, group, folded: 0});
      } else if (children.length > 0 && (isInFold || isCallFolded(callFolds, mode, row))) {
        entries.push({...head, folded: children.length});
      } else {
        entries.push({...head, folded: 0});
        for (const child of children) {
          entries.push({row: child, rowIndex, folded: 0, branch: child === children.at(-1) ? '└' : '├'});
        }
      }
    }
    return withDividers(entries);
  },
);

export const entriesOf = (rows: readonly Row[], screen: Screen<'timeline'>): readonly TimelineEntry[] =>
  flatten(rows, screen.mode, screen.showsHidden, screen.turnFolds, screen.callFolds);
