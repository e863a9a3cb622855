import {getOrAdd} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {isFoldable, type Row} from '../../session/model.js';
import {isBookkeeping, isQuietHook} from './row-kinds.js';

/** Rows that fold into one line, at the place of the first. */
export type Group = readonly Row[];

/** The group of each row that has one: quiet hooks in a row, and a turn's records of unknown kinds. */
export const groupsOf = memoised((rows: readonly Row[]): ReadonlyMap<Row, Group> => {
  const groups = new Map<Row, Row[]>();
  const unknownByTurn = new Map<number, Row[]>();
  let hooks: Row[] = [];
  for (const row of rows) {
    const group = isFoldable(row) ? getOrAdd(unknownByTurn, row.turn, () => []) : isQuietHook(row) && hooks;
    if (group) groups.set(row, group).get(row)!.push(row);
    else if (hooks.length > 0 && !isBookkeeping(row, false)) hooks = [];
  }
  for (const [row, {length}] of groups) if (length === 1 && row.kind === 'hook') groups.delete(row);
  return groups;
});
