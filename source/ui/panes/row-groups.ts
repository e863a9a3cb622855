import {memoised} from '../../base/memo.js';
import {isFoldable, isHidden, isReplayed, type Row} from '../../session/model.js';
import {isQuietHook} from './row-kinds.js';

/** Rows that fold into one line, at the place of the first. */
export type Group = readonly Row[];

/** The group of each row that has one: quiet hooks in a row, a turn's unknown records, and a fork's replayed history. */
export const groupsOf = memoised((rows: readonly Row[]): ReadonlyMap<Row, Group> => {
  const groups = new Map<Row, Row[]>();
  const unknownByTurn = new Map<number, Row[]>();
  const replayed: Row[] = [];
  let hooks: Row[] = [];
  function groupFor(row: Row): Row[] | undefined {
    if (isFoldable(row)) return unknownByTurn.getOrInsertComputed(row.turn, () => []);
    if (isQuietHook(row)) return hooks;
    if (hooks.length > 0 && !isHidden(row)) hooks = [];
    return isReplayed(row) ? replayed : undefined;
  }
  for (const row of rows) {
    const group = groupFor(row);
    group?.push(row);
    if (group) groups.set(row, group);
  }
  for (const [row, {length}] of groups) if (length === 1 && row.kind === 'hook') groups.delete(row);
  return groups;
});
