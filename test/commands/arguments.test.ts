import {appendFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {loadSessions} from '../../source/session/walk-sessions.js';
import {user} from '../support/records.js';
import {inHome, inLogs, runCli, runJson, SESSION, toJsonl, writeLines, writeSession} from '../support/world.js';

test.each([
  [['sessions', 'no/such/place'], 'no/such/place: no such file or folder'],
  [['sessions', '--colour'], 'unknown flag --colour'],
  [['sessions', '--since', 'soon'], '--since takes a date'],
  [['sessions', '--since', '2026-02-31'], '--since takes a date'],
  [['sessions', '--project'], '--project needs a value'],
  [['usage', '--by', 'year'], '--by takes day, week, month, project'],
  [['show'], 'ID is missing'],
  [['show', 'zzz'], 'no session has the id zzz'],
  [['search', 'word', '--limit', '-1'], '--limit takes a number'],
])('%j is one line and exit 2', (args, message) => {
  const {status, stderr, stdout} = runCli(args);
  expect({status, stdout, lines: stderr.trimEnd().split('\n').length}).toEqual({status: 2, stdout: '', lines: 1});
  expect(stderr).toContain(message);
});

test('a flag with a value does not swallow the paths after it', () => {
  const file = writeSession([user('Rename the table')]);
  expect(runJson('sessions', '--project', 'shop', file).map(({id}) => id)).toEqual([SESSION]);
});

test('without a terminal, no command means the session list', () => {
  writeSession([user('Rename the table')]);
  expect(runCli([]).stdout).toContain('Rename the table');
});

test('a broken settings file is named beside the answer', () => {
  writeSession([user('Rename the table')]);
  const settings = writeLines(inHome('broken.json'), ['{"hooks": ']);
  const {status, stderr} = runCli(['hooks', '--json', '--settings', settings]);
  expect(status).toBe(0);
  expect(stderr).toContain(`${settings}: not valid JSON`);
});

const ONLY_A_COUNT = /^observer-tui: \d+ lines? could not be read.*\n$/;

test.each([
  ['indented', JSON.stringify([user('hello')], undefined, 2)],
  ['with carriage returns alone', [user('hello'), user('again')].map((line) => JSON.stringify(line)).join('\r')],
])('a transcript saved %s is named, until it has a good line', (_name, text) => {
  const file = writeLines(inLogs(`${SESSION}.jsonl`), [text]);
  expect(loadSessions([file]).problems).toEqual([{file, message: expect.stringContaining('no line could be read')}]);
  for (const command of [['sessions'], ['sessions'], ['search', 'hello']]) {
    expect(runCli(command).stderr).toContain(`${file}: no line could be read`);
  }
  appendFileSync(file, '\n');
  expect(runCli(['sessions']).stderr).toContain(`${file}: no line could be read`);
  appendFileSync(file, toJsonl([user('hello')]));
  expect(runCli(['sessions']).stderr).toMatch(ONLY_A_COUNT);
  appendFileSync(file, 'broken\n');
  expect(runCli(['sessions']).stderr).toMatch(ONLY_A_COUNT);
});

test('an unknown id comes with the files that were passed over', () => {
  const file = writeLines(inHome('notes.jsonl'), [{note: 'not a log'}]);
  const {status, stderr} = runCli(['show', 'notes', file]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/notes\.jsonl: passed over.*\n.*no session has the id notes/);
});
