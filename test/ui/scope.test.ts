import {expect, test} from 'vitest';
import {namedRanges, rangeName, typedRange} from '../../source/ui/state/date-ranges.js';
import {assistant, user} from '../support/records.js';
import {OTHER_SESSION, writeSession} from '../support/world.js';
import {ENTER, ESC, openApp} from './app-driver.js';

function writeThreeSessions(): void {
  writeSession([user('Shop wombat')]);
  const post = (title: string, cwd: string, timestamp: string) => [user(title, {cwd, timestamp})] as const;
  writeSession(post('June wombat', '/work/journal', '2026-06-02T10:00:00Z'), OTHER_SESSION);
  const inWorktree = post('July wombat', '/work/journal/.claude/worktrees/1', '2026-07-02T10:00:00Z');
  writeSession(inWorktree, 'cccccccc-0000-4000-8000-000000000003');
}

test('a misspelt repository and a typed month narrow the list, the reports and the search', async () => {
  writeThreeSessions();
  const app = await openApp({columns: 160});
  await app.press(`.jornal${ENTER}`);
  expect(app.screen()).toMatch(/2 sessions.*journal/);
  await app.press(`7.2026-06${ENTER}`);
  expect(app.screen()).toContain('journal · 2026-06-01 to 2026-06-30');
  await app.press('/wombat');
  expect(app.screen()).toMatch(/1 hit[^]*June wombat/);
  await app.press(`${ESC}1.every${ENTER}`);
  expect(app.screen()).toContain('3 sessions');
});

test('esc leaves the scope as it was, and the list groups worktrees under their repository', async () => {
  writeThreeSessions();
  const app = await openApp({columns: 80});
  await app.press(`.shop${ESC}s6`);
  expect(app.screen()).toMatch(/journal[^]*July wombat[^]*June wombat[^]*shop[^]*Shop wombat/);
});

test.each([
  ['2026-05-03', '2026-05-03'],
  ['2026-05-03..', 'since 2026-05-03'],
  ['..2026-05', 'until 2026-05-31'],
  ['2026-04..2026-05-09', '2026-04-01 to 2026-05-09'],
  ['2026-0', undefined],
  ['shop', undefined],
])('%j is the range %s', (text, name) => {
  expect(rangeName(typedRange(text) ?? {})).toBe(name);
});

test('last week runs from Monday to Sunday, also when asked on a Sunday', () => {
  const ranges = new Map(namedRanges(Date.UTC(2026, 4, 10, 12)));
  expect(rangeName(ranges.get('Last week')!)).toBe('2026-04-27 to 2026-05-03');
});

test.each(['\u001B[200~two\rwords\u001B[201~', 'two\nwords', 'two\u001B[200~\r\nwords\u001B[201~'])(
  'a line break pasted as %j parts two words',
  async (typed) => {
    writeSession([user('Go'), assistant('two words')]);
    const app = await openApp();
    await app.press(`/${typed}`);
    expect(app.screen()).toMatch(/1 hit[^]*\/ two words/);
  },
);
