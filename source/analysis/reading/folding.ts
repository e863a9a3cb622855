import {plural} from '../../base/text/format.js';
import {isFoldable, isReplayed, rowsOfKind, type Row} from '../../session/model.js';

/** One row in place of several, which says how many there are and of what kinds. */
function foldOf(rows: readonly Row[]): Row {
  const first = rows[0]!;
  if (rows.length === 1) return first;
  if (first.kind === 'notice')
    return {...first, label: undefined, text: `${plural(rows.length, 'row')} of the history that it was forked from`};
  const kinds = [...Map.groupBy(rowsOfKind(rows, 'unknown'), ({label}) => label)].map(
    ([label, {length}]) => `${label} ×${length}`,
  );
  return {...(first as Row<'unknown'>), label: plural(rows.length, 'record'), text: kinds.join(', ')};
}

const foldKey = (row: Row): string | undefined =>
  isFoldable(row) || isReplayed(row) ? `${row.kind} ${row.turn}` : undefined;

/** Folds each turn's replayed history, and its unknown records that carry no message, where the first of them was. */
export function folded(rows: readonly Row[]): Row[] {
  const folds = Map.groupBy(rows, foldKey);
  return rows.flatMap((row) => {
    const fold = foldKey(row) === undefined ? [row] : folds.get(foldKey(row))!;
    return row === fold[0] ? [foldOf(fold)] : [];
  });
}
