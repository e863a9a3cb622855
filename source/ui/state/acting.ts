import {formatCount} from '../../base/text/format.js';
import {safeText} from '../../base/text/terminal-text.js';
import {cursorOf, layoutOf} from '../panes/layout.js';
import {projectOf, say} from './navigation.js';
import {sessionOf, type Effect, type State, type Subject} from './state.js';

export const perform = (state: State, effect: Effect): State => ({...state, effects: [...state.effects, effect]});

/** What the cursor is on; where that has no line of its own, the start of its session's log. */
function subjectOf(state: State): Partial<Subject> {
  const {focused, sessionId: shownId} = layoutOf(state);
  const index = cursorOf(focused);
  const subject = index === undefined ? undefined : focused.subjectAt?.(index);
  const sessionId = subject?.sessionId ?? shownId;
  const session = sessionOf(state, sessionId);
  const file = session?.main.rows[0]?.source.file ?? session?.files[0];
  return {...subject, sessionId, source: subject?.source ?? (file ? {file, line: 1} : undefined)};
}

function copy(state: State, text: string | undefined, what: string): State {
  if (!text) return say(state, `There is no ${what} to copy here`);
  const summary = what === 'text' ? `${formatCount(text.length)} characters` : text;
  return say(perform(state, {type: 'copy', text: safeText(text)}), `Copied ${summary}`, 'good');
}

export const copyText = (state: State): State => copy(state, subjectOf(state).text, 'text');
export const copyId = (state: State): State => copy(state, subjectOf(state).sessionId, 'session id');
export const copyPath = (state: State): State => copy(state, subjectOf(state).source?.file, 'path');

export function edit(state: State): State {
  const {source} = subjectOf(state);
  return source ? perform(state, {type: 'edit', file: source.file, line: source.line}) : say(state, 'No log line here');
}

/** Asks first: Claude Code runs the hooks of the folder that the log names. */
export function proposeResume(state: State, isFork: boolean): State {
  const {sessionId} = subjectOf(state);
  if (sessionId === undefined) return say(state, 'No session is selected');
  const project = projectOf(state, sessionId);
  const question = `Press enter to ${isFork ? 'fork' : 'resume'} with claude in ${project ?? 'its folder'}`;
  return {...say(state, question, 'accent'), proposed: {type: 'resume', sessionId, project, isFork}};
}
