import {expect, test} from 'vitest';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {lineageOf, threadsOf} from '../../source/session/model.js';
import {demoSources} from '../../source/store/demo.js';

const {paths} = demoSources();

test('the demo reads cleanly, but for the torn line of its crashed run', () => {
  const {sessions, problems} = loadSessions(paths);
  const rows = sessions.flatMap(threadsOf).flatMap((thread) => thread.rows);
  expect(problems).toEqual([]);
  expect(rows.filter(({kind}) => kind === 'unknown')).toEqual([]);
  expect(sessions.filter(({unread}) => unread.length > 0)).toMatchObject([{hasTranscript: false}]);
  expect(sessions.flatMap(({subagents}) => subagents).filter(({toolUseId}) => !toolUseId)).toEqual([]);
});

test('it has a subagent inside a subagent', () => {
  const session = loadSessions(paths).sessions.find(({title}) => title === 'Fix refund rounding')!;
  expect(lineageOf(session, session.subagents.at(-1)!.id).map(({type}) => type)).toEqual(['coder', 'reviewer']);
});
