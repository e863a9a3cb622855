import {type SessionSummary} from '../../analysis/summary.js';
import {layoutOf} from '../panes/layout.js';
import {listedSessions, stoppedSessions} from './listed.js';
import {openItem, openTab, say} from './navigation.js';
import {withScope} from './scope.js';
import {listedSummary, topOf, type State} from './state.js';

/** Goes to a session in the list, and widens the scope if that leaves it out. */
function selectSession(state: State, {id, isListed}: SessionSummary): State {
  const shown = {...openTab(state, 0), showsAll: state.showsAll || !isListed};
  const sessions = listedSessions(shown);
  const isInScope = !(sessions instanceof Error) && sessions.some((session) => session.id === id);
  const widened = isInScope ? shown : say(withScope(shown, {}), 'The scope was cleared to show this session', 'accent');
  return {...widened, stack: [{...widened.stack[0]!, position: {index: 0, line: 0, key: id}}]};
}

export function nextStoppedSession(state: State): State {
  const stopped = stoppedSessions(state);
  const current = topOf(state).kind === 'sessions' ? layoutOf(state).sessionId : undefined;
  const next = stopped[(stopped.findIndex(({id}) => id === current) + 1) % stopped.length];
  return next ? selectSession(state, next) : say(state, 'No session needs you', 'good');
}

export function openOriginal(state: State): State {
  const {forkOf} = listedSummary(state, layoutOf(state).sessionId) ?? {};
  if (!forkOf) return say(state, 'This session is not a fork');
  const original = listedSummary(state, forkOf);
  if (!original) return say(state, `It was forked from ${forkOf}, which these logs do not hold`);
  const selected = selectSession(state, original);
  return topOf(state).kind === 'sessions' ? selected : openItem(selected);
}
