import {changesOf} from '../../formats/action.js';
import {callRowsOf, threadsOf, type Session} from '../../session/model.js';
import {type FacetContext} from '../facet.js';

/** The files that a session changed, as its calls named them. It tells which sessions a file's history must read. */
export function changedPathsOf(session: Session, {counts}: FacetContext): string[] {
  const paths = new Set<string>();
  for (const {rows} of threadsOf(session)) {
    for (const row of callRowsOf(rows)) {
      if (row.call.action.kind !== 'edit' || row.call.result?.isError !== false || !counts(row)) continue;
      for (const {path, movedTo} of changesOf(row.call.action)) paths.add(path).add(movedTo ?? path);
    }
  }
  return [...paths];
}
