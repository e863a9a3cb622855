import {expect, test} from 'vitest';
import {packageFile} from '../../source/base/package-files.js';
import {buildSession} from '../../source/session/build-session.js';
import {loadSessions} from '../../source/session/load-sessions.js';
import {lineageOf, threadsOf} from '../../source/session/model.js';
import {demoSources} from '../../source/store/demo.js';
import {figuresOf, fromOutlines, partsOf} from './read.js';

const {paths} = demoSources();

test('the demo reads cleanly, but for the torn line of its crashed run', () => {
  const {sessions, problems} = loadSessions(paths);
  const rows = sessions.flatMap(threadsOf).flatMap((thread) => thread.rows);
  expect(problems).toEqual([]);
  expect(rows.filter(({kind}) => kind === 'unknown')).toEqual([]);
  expect(sessions.filter(({unread}) => unread.length > 0)).toMatchObject([{hasTranscript: false}]);
  expect(sessions.flatMap(({subagents}) => subagents).filter(({toolUseId}) => !toolUseId)).toEqual([]);
});

test('its newest session has a subagent inside a subagent', () => {
  const [newest] = loadSessions(paths).sessions;
  expect(lineageOf(newest!, newest!.subagents.at(-1)!.id).map(({type}) => type)).toEqual(['coder', 'reviewer']);
});

test('figures and links are the same from outlines, and in whatever order the files are found', () => {
  const sessions = partsOf(packageFile('fixtures'));
  expect(sessions.size).toBeGreaterThan(12);
  for (const [id, parts] of sessions) {
    expect(figuresOf(fromOutlines(id, parts.toReversed()))).toEqual(figuresOf(buildSession(id, parts)));
  }
});
