import {memoised} from '../../base/memo.js';
import {callRowsOf, threadsOf, type Row, type Session} from '../../session/model.js';

export type ThreadCall = {readonly row: Row<'tool'>; readonly agentId?: string};

/** The calls of all threads, oldest first. */
export const callsInOrder = memoised((session: Session): ThreadCall[] =>
  threadsOf(session)
    .flatMap(({id: agentId, rows}) => callRowsOf(rows).map((row) => ({row, agentId})))
    .sort((a, b) => (a.row.at ?? 0) - (b.row.at ?? 0)),
);
