import {appendFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {assistant, call, hook, result, user} from '../support/records.js';
import {inSession, SESSION, toJsonl, writeSession} from '../support/world.js';
import {ENTER, ESC, openApp, TAB, type Driver} from './app-driver.js';
import {fakeExplorer} from './fake-explorer.js';
import {writeBillingSession} from './scenarios.js';

async function openTimeline(): Promise<Driver & {file: string}> {
  const file = writeBillingSession();
  const app = await openApp();
  await app.press(ENTER);
  return {...app, file};
}

test('a timeline opens at its end, and enter and esc walk down and up the subagents', async () => {
  const app = await openTimeline();
  expect(app.cursor()).toContain('Last answer');
  await app.press(`]${ENTER}]${ENTER}`);
  expect(app.screen()).toContain('Tidy the billing module › surveyor › auditor');
  expect(app.cursor()).toContain('Audit it');
  await app.press(ESC + ESC);
  expect(app.cursor()).toContain('Survey billing');
});

test.each([
  ['gp', 'Now push it'],
  ['P', 'Now push it'],
  ['ge', 'npm test'],
  ['gb', 'git push --force'],
  ['Zg]', 'Survey billing'],
  [`gfLEDGER.spec${ENTER}`, 'npm test'],
  [`gfanswer${ENTER}n`, 'Last answer'],
  [`gfanswer${ENTER}nn`, 'First answer'],
  [`gfanswer${ENTER}N`, 'Last answer'],
  [`gj${TAB}${TAB}${TAB}`, 'npm test'],
  ['gjs2', 'Tidy the billing module'],
  ['gjjx', 'npm test'],
])('%j moves to %s', async (keys, row) => {
  const app = await openTimeline();
  await app.press(keys);
  expect(app.cursor()).toContain(row);
});

test.each([
  ['gz', 'npm test', 'git push'],
  ['Z', 'git push', 'Now push it'],
  ['X', '└ ⚑', 'npm test'],
  [`s${ENTER}`, 'npm test', 'Last answer'],
  ['s5', 'Survey billing', 'npm test'],
])('%j hides %s and keeps %s', async (keys, hidden, kept) => {
  const app = await openTimeline();
  expect(app.screen()).toContain(hidden);
  await app.press(keys);
  expect(app.screen()).not.toContain(hidden);
  expect(app.screen()).toContain(kept);
});

test.each([
  ['a', 'todo_reminder'],
  ['v', 'two specs broke'],
  [`gj${ENTER}`, `"tool_use"`],
  ['fnothing', 'No match for nothing'],
])('%j shows %s', async (keys, shown) => {
  const app = await openTimeline();
  expect(app.screen()).not.toContain(shown);
  await app.press(keys + (keys.endsWith(ENTER) ? `ftool_use"${ENTER}` : ''));
  expect(app.screen()).toContain(shown);
});

test('new rows move the cursor only until the user places it', async () => {
  const file = writeSession([user('Watch me'), assistant('one')]);
  const explorer = fakeExplorer();
  const app = await openApp({}, {explorer});
  async function append(text: string): Promise<void> {
    appendFileSync(file, toJsonl(inSession([assistant(text)])));
    explorer.reread();
    await expect.poll(app.screen).toContain(text);
  }
  await app.press(ENTER);
  await append('second');
  expect(app.cursor()).toContain('second');
  await app.press('k');
  await append('third');
  expect(app.cursor()).toContain('one');
  await app.press('G');
  await append('fourth');
  expect(app.cursor()).toContain('fourth');
});

test('copying and editing act on the row under the cursor, and resuming asks first', async () => {
  const {press, effects, file} = await openTimeline();
  await press(`gjyOYcor${ESC}R${ENTER}`);
  expect(effects).toMatchObject([
    {type: 'copy', text: 'npm test'},
    {type: 'copy', text: 'two specs broke in ledger.spec'},
    {type: 'copy', text: SESSION},
    {type: 'copy', text: file},
    {type: 'edit', file, line: 2},
    {type: 'resume', sessionId: SESSION, isFork: true},
  ]);
});

test('many quiet hooks start folded, and finding one unfolds its call', async () => {
  const runs = ['one', 'two', 'three'].map((name) => hook('PreToolUse:Bash', 't1', `node ${name}.mjs`));
  writeSession([user('Go'), call('t1'), ...runs, result('t1')]);
  const app = await openApp({columns: 80});
  await app.press(ENTER);
  expect(app.cursor()).toContain('+3 ⚑');
  await app.press(`ftwo.mjs${ENTER}`);
  expect(app.cursor()).toMatch(/├ ⚑.*two.mjs/);
});
