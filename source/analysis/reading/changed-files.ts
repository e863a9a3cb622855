import {spanOf} from '../../base/collections.js';
import {projectPath} from '../../base/project-path.js';
import {changesOf, type FileChange} from '../../formats/action.js';
import {callRowsOf, threadsOf, type Row, type Session, type Thread} from '../../session/model.js';
import {lineCountsOf, sumCounts, type LineCounts} from './edits.js';

export type Change = {
  readonly row: Row<'tool'>;
  readonly agentId?: string;
  readonly change: FileChange;
  /** Absent when the change is too large to count. */
  readonly counts?: LineCounts;
};

export type ChangedFile = LineCounts & {
  /** Relative to the project where it lies inside it. */
  readonly path: string;
  /** Oldest first. */
  readonly changes: readonly Change[];
  readonly changedAt?: number;
  /** A change was too large to count. */
  readonly isPartlyCounted: boolean;
};

/** A call that failed or has no result changed nothing known. */
const changesIn = ({id: agentId, rows}: Thread): Change[] =>
  callRowsOf(rows)
    .filter(({call}) => call.action.kind === 'edit' && call.result?.isError === false)
    .flatMap((row) =>
      changesOf(row.call.action).map((change, index) => ({
        row,
        agentId,
        change,
        counts: lineCountsOf(row.call)[index],
      })),
    );

/** Files that an editing tool changed, in the given threads or in all. */
export function changedFiles(session: Session, threads: readonly Thread[] = threadsOf(session)): ChangedFile[] {
  const all = threads.flatMap(changesIn).sort((a, b) => (a.row.at ?? 0) - (b.row.at ?? 0));
  const byPath = Map.groupBy(all, ({change}) => projectPath(change.movedTo ?? change.path, session.project));
  return [...byPath].map(([path, changes]) => ({
    path,
    changes,
    ...sumCounts(changes.map(({counts}) => counts)),
    changedAt: spanOf(changes.map(({row}) => row.at)).endedAt,
    isPartlyCounted: changes.some(({counts}) => !counts),
  }));
}
