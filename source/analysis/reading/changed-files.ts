import {groupBy, spanOf, sumOf} from '../../base/collections.js';
import {projectPath} from '../../base/project-path.js';
import {rowsOfKind, threadsOf, type Row, type Session} from '../../session/model.js';
import {isEditor, lineCountsOf, type LineCounts} from './edits.js';
import {fileOf} from './fields.js';

export type Change = {readonly row: Row<'tool'>; readonly agentId?: string};

export type ChangedFile = LineCounts & {
  readonly path: string;
  /** Oldest first. */
  readonly changes: readonly Change[];
  readonly changedAt?: number;
  /** A change was too large to count. */
  readonly isPartlyCounted: boolean;
};

/** Files that an editing tool changed, in any thread. A call that failed or has no result changed nothing known. */
export function changedFiles(session: Session): ChangedFile[] {
  const all = threadsOf(session).flatMap(({id: agentId, rows}) =>
    rowsOfKind(rows, 'tool')
      .filter(({call}) => isEditor(call) && call.result?.isError === false && fileOf(call.input))
      .map((row): Change => ({row, agentId})),
  );
  all.sort((a, b) => (a.row.at ?? 0) - (b.row.at ?? 0));
  return [...groupBy(all, ({row}) => projectPath(fileOf(row.call.input), session.project))].map(([path, changes]) => {
    const counts = changes.map(({row}) => lineCountsOf(row.call));
    return {
      path,
      changes,
      added: sumOf(counts, (count) => count?.added ?? 0),
      removed: sumOf(counts, (count) => count?.removed ?? 0),
      changedAt: spanOf(changes.map(({row}) => row.at)).endedAt,
      isPartlyCounted: counts.includes(undefined),
    };
  });
}
