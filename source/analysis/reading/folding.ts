import {groupBy} from '../../base/collections.js';
import {plural} from '../../base/text/format.js';
import {isFoldable, rowsOfKind, type Row} from '../../session/model.js';

/** One row in place of a turn's records of unknown kinds, which names the kinds and how many each has. */
function foldOf(rows: ReadonlyArray<Row<'unknown'>>): Row {
  const kinds = [...groupBy(rows, ({label}) => label)].map(([label, {length}]) => `${label} ×${length}`);
  return rows.length === 1 ? rows[0]! : {...rows[0]!, label: plural(rows.length, 'record'), text: kinds.join(', ')};
}

/** The rows with each turn's unknown records that carry no message folded into one, where the first of them was. */
export function withUnknownFolded(rows: readonly Row[]): Row[] {
  const folds = groupBy(rowsOfKind(rows.filter(isFoldable), 'unknown'), ({turn}) => turn);
  return rows.flatMap((row) => {
    if (!isFoldable(row)) return [row];
    const fold = folds.get(row.turn)!;
    return row === fold[0] ? [foldOf(fold)] : [];
  });
}
