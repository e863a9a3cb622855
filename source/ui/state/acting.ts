import {type Copied} from '../../analysis/reading/copied-text.js';
import {safeText} from '../../base/text/terminal-text.js';
import {formatOf} from '../../formats/formats.js';
import {cursorOf, layoutOf} from '../panes/layout.js';
import {liveOf, stoppedSessions} from './listed.js';
import {say} from './navigation.js';
import {sessionOf, listedSummary, type Effect, type State, type Subject} from './state.js';
import {copied} from '../../analysis/reading/copied-text.js';

export const perform = (state: State, effect: Effect): State => ({...state, effects: [...state.effects, effect]});

/** What the cursor is on; where that has no line of its own, the start of its session's log. */
function subjectOf(state: State): Subject {
  const {focused, sessionId: shownId} = layoutOf(state);
  const index = cursorOf(focused);
  const subject = index === undefined ? undefined : focused.subjectAt?.(index);
  const sessionId = subject?.sessionId ?? shownId;
  const session = sessionOf(state, sessionId);
  const file = session?.main.rows[0]?.source.file ?? session?.files[0];
  return {...subject, sessionId, source: subject?.source ?? (file ? {file, line: 1} : undefined)};
}

const copy = (state: State, found: Copied | undefined, what: string): State =>
  found
    ? perform(state, {type: 'copy', ...found, text: safeText(found.text)})
    : say(state, `There is no ${what} to copy here`);

export const copyText = (state: State): State => copy(state, subjectOf(state).clip, 'text');
export const copyOutput = (state: State): State => copy(state, subjectOf(state).output, 'output');
export const copyId = (state: State): State =>
  copy(state, copied("session's id", subjectOf(state).sessionId), 'session id');
export const copyPath = (state: State): State =>
  copy(state, copied("log's path", subjectOf(state).source?.file), 'path');

export function edit(state: State): State {
  const {source} = subjectOf(state);
  return source ? perform(state, {type: 'edit', file: source.file, line: source.line}) : say(state, 'No log line here');
}

/** Asks first, because the client runs the hooks of the folder that the log names. */
export function proposeResume(state: State, isFork: boolean): State {
  const {sessionId} = subjectOf(state);
  if (sessionId === undefined) return say(state, 'No session is selected');
  const {project, client} = listedSummary(state, sessionId) ?? {};
  const {command} = formatOf(client).resume(sessionId, isFork);
  const warning = !isFork && liveOf(state).get(sessionId)?.pid ? 'It is still running. ' : '';
  const question = `${warning}Press enter to ${isFork ? 'fork' : 'resume'} with ${command} in ${project ?? 'its folder'}`;
  return {...say(state, question, 'accent'), unconfirmed: {type: 'resume', sessionId, client, project, isFork}};
}

export function jumpToPane(state: State): State {
  const {pid, tmuxPane} = liveOf(state).get(subjectOf(state).sessionId ?? '') ?? {};
  return pid && tmuxPane
    ? perform(state, {type: 'jump', pid, tmuxPane})
    : say(state, 'This session is not running in a tmux pane');
}

/** Rings when a session has stopped for the user since `before`. Those that had stopped before the start are not news. */
export function withBell(state: State, before: State): State {
  if (!state.ringsBell || !before.status) return state;
  const known = new Set(stoppedSessions(before).map(({id}) => id));
  return stoppedSessions(state).some(({id}) => !known.has(id)) ? perform(state, {type: 'bell'}) : state;
}
