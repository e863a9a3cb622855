import {liveSessions, mostUrgentFirst, needsUser, type Liveness} from '../../analysis/live/liveness.js';
import {select, type Selection} from '../../analysis/selection.js';
import {type SessionSummary} from '../../analysis/summary.js';
import {rememberLast} from '../panes/content.js';
import {type State} from './state.js';

const NO_SESSIONS: readonly SessionSummary[] = [];

const listed = rememberLast((all: readonly SessionSummary[], selection: Selection, showsAll: boolean) =>
  select(all, selection).filter(({isListed}) => isListed || showsAll || selection.session),
);

/** The sessions in scope, or why the scope is wrong. */
export function listedSessions({status, selection, showsAll}: State): readonly SessionSummary[] | Error {
  try {
    return status ? listed(status.sessions, selection, showsAll) : NO_SESSIONS;
  } catch (error) {
    return error as Error;
  }
}

const live = rememberLast(liveSessions);

/** Every live session by id, in scope or not. */
export const liveOf = ({status, running, now}: State): ReadonlyMap<string, Liveness> =>
  live(status?.sessions ?? NO_SESSIONS, running, now);

const stopped = rememberLast((all: readonly SessionSummary[], states: ReadonlyMap<string, Liveness>) =>
  mostUrgentFirst(all, states).filter(({id, isListed}) => isListed && needsUser(states.get(id)!)),
);

/** The sessions that wait for the user or have failed, in scope or not, most urgent first. */
export const stoppedSessions = (state: State): readonly SessionSummary[] =>
  stopped(state.status?.sessions ?? NO_SESSIONS, liveOf(state));
