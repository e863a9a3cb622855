import {type Row} from '../../session/model.js';
import {groupsOf} from '../panes/row-groups.js';
import {filterOf, isBookkeeping, rowKey} from '../panes/row-kinds.js';
import {
  entriesOf,
  indexOfRow,
  isCallFolded,
  isGroupFolded,
  isTurnFolded,
  toggleFold,
  type TimelineEntry,
} from '../panes/timeline-entries.js';
import {type Screen} from './state.js';

/** A row, or a child of the row at `rowIndex`. */
export type Target = Pick<TimelineEntry, 'row' | 'rowIndex'>;

/** A group's fold is kept under its first row. */
export const foldKeyOf = (rows: readonly Row[], row: Row): string => rowKey(groupsOf(rows).get(row)?.[0] ?? row);

/** Undoes the folds and filters that hide a row, and gives its index among the entries. */
export function reveal(
  screen: Screen<'timeline'>,
  rows: readonly Row[],
  {row, rowIndex}: Target,
): {screen: Screen<'timeline'>; index: number} {
  const parent = rows[rowIndex]!;
  const isChild = row !== parent;
  const isHead = row.kind === 'prompt' && rows[rowIndex - 1]?.turn !== row.turn;
  const {turnFolds, callFolds} = screen;
  const mode = row.kind === 'prompt' || filterOf(screen.mode).keeps(row) ? screen.mode : 0;
  const group = groupsOf(rows).get(parent);
  const isFolded = group ? isGroupFolded(callFolds, mode, group) : isChild && isCallFolded(callFolds, mode, parent);
  const revealed = {
    ...screen,
    mode,
    showsHidden: screen.showsHidden || isBookkeeping(row, isChild) || isBookkeeping(parent, false),
    turnFolds: !isHead && isTurnFolded(turnFolds, parent) ? toggleFold(turnFolds, parent.turn) : turnFolds,
    callFolds: isFolded ? toggleFold(callFolds, foldKeyOf(rows, parent)) : callFolds,
  };
  return {screen: revealed, index: indexOfRow(entriesOf(rows, revealed), row)};
}
