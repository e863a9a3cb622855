import {readFileSync, utimesSync} from 'node:fs';
import {beforeEach, expect, test} from 'vitest';
import {DAY_MS} from '../../source/base/time.js';
import {assistant, call, result, user} from '../support/records.js';
import {inHome, inLogs, inProject, runCli, runJson, SESSION, writeLines, writeSession} from '../support/world.js';
import {codesNow, findingsNow, writeSettings, type Group} from './support.js';

const OK = 'node "$CLAUDE_PROJECT_DIR/ok.mjs"';

beforeEach(() => {
  writeSession([user('go'), call('t1'), result('t1'), assistant('done')]);
  writeLines(inProject('ok.mjs'), []);
});

test.each<[Group, string]>([
  [['PreToolUse', 'Edit|bash', OK], '"bash" is spelt Bash'],
  [['PreToolUse', '^bash$', OK], 'wrong case for Bash'],
  [['PreToolUse', '*.ts', OK], 'not a valid regex'],
  [['PreToolUse', 'mcp__db', OK], 'mcp__db__.*'],
  [['PreToolUse', 'Bash(git *)', OK], 'belongs in "if"'],
  [['PreToolUse', 'Edit', {type: 'command', command: OK, if: 'Bash(git *)'}], 'the matcher leaves out'],
  [['preToolUse', '', OK], 'spelt PreToolUse'],
  [['BeforeCommit', '', OK], 'not a known event'],
  [['SessionStart', 'start', OK], 'none of startup'],
  [['Stop', '', {type: 'command', command: OK, if: 'Bash'}], 'only on tool events'],
])('%j never matches', async (group, reason) => {
  writeSettings([group]);
  expect(await findingsNow()).toMatchObject([
    {code: 'hook-never-matches', sessions: 1, message: expect.stringContaining(reason)},
  ]);
});

test.each<[...Group]>([
  ['PreToolUse', 'Bash|bash|FutureTool|mcp__my-db__query', OK],
  ['PreToolUse', 'mcp__.*__write', OK],
  ['Stop', 'anything', OK],
  ['SubagentStop', 'reviewer', OK],
  ['Stop', '', '[ -x "$CLAUDE_PROJECT_DIR/gone.sh" ] && "$CLAUDE_PROJECT_DIR/gone.sh"'],
  ['Stop', '', '"$TOOLS_HOME/gone.sh"'],
  ['Stop', '', '"$(brew --prefix)/gone.sh"'],
  ['Stop', '', 'on-the-path.sh'],
  ['Stop', '', String.raw`python C:\hooks\gone.py`],
  ['Stop', '', 'cd "$CLAUDE_PROJECT_DIR" && node ok.mjs'],
  ['Stop', '', {type: 'prompt', prompt: 'Was ./gone.sh run?'}],
  ['Stop', '', {type: 'http', url: 'https://hooks.example/stop'}],
  ['Stop', '', `${OK} first`, `${OK} second`],
])('%s "%s" %j raises nothing', async (event, matcher, ...handlers) => {
  writeSettings([[event, matcher, ...handlers]]);
  expect(await codesNow()).toEqual([]);
});

test('a missing script is an error that points at its line, and doctor exits 1', () => {
  const file = writeSettings([['Stop', '', OK, 'bash "$CLAUDE_PROJECT_DIR"/gone.sh || true']]);
  const line =
    readFileSync(file, 'utf8')
      .split('\n')
      .findIndex((text) => text.includes('gone.sh')) + 1;
  expect(runJson('doctor')).toMatchObject([
    {code: 'hook-script-missing', severity: 'error', sessions: 1, evidence: [{file, line}]},
  ]);
  expect(runCli(['doctor'])).toMatchObject({status: 1, stdout: expect.stringMatching(/Observed.*May mean.*To do/s)});
});

test('nothing is claimed about the files of a project that is elsewhere', async () => {
  writeSession([user('go', {cwd: '/elsewhere/shop'})]);
  writeSettings([['Stop', '', 'bash $CLAUDE_PROJECT_DIR/gone.sh']], inHome('.claude', 'settings.json'));
  expect(await codesNow()).toEqual([]);
  writeSettings([['Stop', '', 'bash ~/gone.sh']], inHome('.claude', 'settings.json'));
  expect(await codesNow()).toEqual(['hook-script-missing']);
});

test('a script that is spelt two ways runs twice; an identical entry is only a note', async () => {
  writeSettings([
    ['PreToolUse', 'Bash|Edit', OK],
    ['PreToolUse', 'Ba.*', 'node ok.mjs'],
    ['PreToolUse', 'Read', OK],
    ['Stop', '', OK, OK],
  ]);
  const findings = await findingsNow();
  expect(findings.map(({code, severity}) => `${severity} ${code}`)).toEqual([
    'warning hook-relative-path',
    'warning hook-duplicate',
    'info hook-duplicate',
  ]);
  expect(new Set(findings[2]!.evidence.map(({line}) => line)).size).toBe(2);
});

test('broken settings are named with their line', async () => {
  const file = writeLines(inProject('.claude', 'settings.json'), ['{', '"hooks": {},', '}']);
  expect(await findingsNow()).toMatchObject([
    {code: 'settings-invalid', severity: 'error', evidence: [{file, line: 3}]},
  ]);
});

test('a session near its clean-up is noted, unless the period is longer or it has a copy', async () => {
  const file = inLogs(`${SESSION}.jsonl`);
  const old = new Date(Date.now() - 27 * DAY_MS);
  utimesSync(file, old, old);
  expect(await findingsNow()).toMatchObject([{code: 'retention', severity: 'info', sessions: 1}]);
  writeSettings([], undefined, {cleanupPeriodDays: 365});
  expect(await codesNow()).toEqual([]);
  writeSettings([]);
  writeLines(inHome('data', 'observer-tui', 'runs', SESSION, 'transcript.jsonl'), [readFileSync(file, 'utf8')]);
  expect(await codesNow()).toEqual([]);
});

test("the recorder's recent errors are reported, but not in the demo", async () => {
  const failed = (daysAgo: number, folder: string): Record<string, unknown> => ({
    ts: new Date(Date.now() - daysAgo * DAY_MS).toISOString(),
    event: 'Stop',
    session_id: SESSION,
    message: `EACCES: permission denied, mkdir '${folder}'`,
  });
  writeLines(inHome('data', 'observer-tui', 'recorder-errors.jsonl'), [
    failed(30, '/a'),
    '{torn',
    failed(1, '/b'),
    failed(0, '/c'),
  ]);
  expect(await findingsNow()).toMatchObject([{code: 'recorder-error', sessions: 1, evidence: [{line: 4}, {line: 3}]}]);
  expect(runJson('doctor', '--demo').map(({code}) => code)).not.toContain('recorder-error');
});
