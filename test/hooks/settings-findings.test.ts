import {chmodSync, readFileSync, utimesSync} from 'node:fs';
import {beforeEach, expect, test} from 'vitest';
import {DAY_MS} from '../../source/base/time.js';
import {assistant, call, hook, result, user} from '../support/records.js';
import {inHome, inLogs, inProject, runCli, runJson, SESSION, writeLines, writeSession} from '../support/world.js';
import {codesNow, countsNow, findingsNow, writeSettings, type Group} from './support.js';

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
  [['PreToolUse', 'tool == "Bash" && tool_input.command matches "(rm|mv)"', OK], 'no tool has such a name'],
  [['PreToolUse', String.raw`.*\.ts$|.*\.js$`, OK], 'no tool has such a name'],
  [['PreToolUse', 'Edit:*.ts', OK], 'belongs in "if"'],
  [['PreToolUse', 'Edit Write', OK], 'read as one name'],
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
  ['PreToolUse', String.raw`^Future ?Tool\w{1,9}$|a b`, OK],
  ['PreToolUse', '^(?!x y)Future[^ ]+', OK],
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

test('a refused file names its fault and the hooks that are off, and they are not inferred', async () => {
  const file = writeSettings([['PreToolUse', 'Bash', OK]], undefined, {cleanupPeriodDays: 'never'});
  const message = `${file} is refused: cleanupPeriodDays must be a number. That switches off 1 hook: PreToolUse hook ok.mjs`;
  expect(await findingsNow()).toMatchObject([{code: 'settings-invalid', message, evidence: [{line: 15}, {line: 9}]}]);
  expect(await countsNow()).toEqual({});
});

test('a file is not called refused when its hook has run since', async () => {
  writeSettings([['PreToolUse', 'Bash', OK]], undefined, {tui: 'a mode of next year'});
  const timestamp = new Date(Date.now() + 60_000).toISOString();
  writeSession([user('go'), call('t1'), hook('PreToolUse:Bash', 't1', OK)].map((line) => ({...line, timestamp})));
  expect(await codesNow()).toEqual([]);
});

test('model-switch hooks for different models are no duplicates', async () => {
  writeSettings([
    ['PreModelSwitch', 'claude-opus-5', OK],
    ['PreModelSwitch', '.*haiku.*', OK],
  ]);
  expect(await codesNow()).toEqual([]);
});

test.each<[string, string, number, string, string[]]>([
  ['"$CLAUDE_PROJECT_DIR"/a.sh', 'a.sh', 0o644, '#!/bin/sh', ['hook-not-executable']],
  ['"$CLAUDE_PROJECT_DIR"/a.sh', 'a.sh', 0o755, '#!/bin/sh\r', ['hook-not-executable']],
  ['"$CLAUDE_PROJECT_DIR"/a.sh', 'a.sh', 0o755, '#!/bin/sh', []],
  ['cd "$CLAUDE_PROJECT_DIR" && ./a.sh', 'a.sh', 0o644, '#!/bin/sh', ['hook-not-executable']],
  ["'$CLAUDE_PROJECT_DIR/a.sh'", 'a.sh', 0o755, '', ['hook-script-missing']],
  ["sh -c '$CLAUDE_PROJECT_DIR/a.sh'", 'a.sh', 0o755, '', []],
  ['"~/shop/a.sh"', 'a.sh', 0o755, '', ['hook-script-missing']],
  ['~/shop/a.sh "~/notes"', 'a.sh', 0o755, '', []],
  ['sh -c "~/shop/a.sh"', 'a.sh', 0o755, '', []],
  ['sh "$CLAUDE_PROJECT_DIR"/a.sh', 'a.sh', 0o644, '#!/bin/sh', []],
  ['sh "$CLAUDE_PROJECT_DIR"/my hooks/a.sh', 'my hooks/a.sh', 0o755, '', ['hook-path-split']],
  ['sh "$CLAUDE_PROJECT_DIR/my hooks/a.sh" x y', 'my hooks/a.sh', 0o755, '', []],
  ['powershell -File "$CLAUDE_PROJECT_DIR/a.ps1"', 'a.ps1', 0o644, '"привет"', ['hook-script-encoding']],
  ['powershell -File "$CLAUDE_PROJECT_DIR/a.ps1"', 'a.ps1', 0o644, '\uFEFF"привет"', []],
  ['powershell -File "$CLAUDE_PROJECT_DIR/a.ps1"', 'a.ps1', 0o644, '"hello"', []],
  ['pwsh -File "$CLAUDE_PROJECT_DIR/a.ps1"', 'a.ps1', 0o644, '"привет"', []],
])('%s, for %s with mode %i and %j', async (command, name, mode, text, codes) => {
  chmodSync(writeLines(inProject(name), [text]), mode);
  writeSettings([['Stop', '', command]]);
  expect(await codesNow()).toEqual(codes);
});

test.each<[string | Record<string, unknown>, string[]]>([
  ['node $CLAUDE_PROJECT_DIR/ok.mjs', ['hook-path-split']],
  [OK, []],
  [{type: 'command', command: 'node', args: ['$CLAUDE_PROJECT_DIR/ok.mjs']}, ['hook-script-missing']],
  [{type: 'command', command: 'node', args: ['${CLAUDE_PROJECT_DIR}/ok.mjs']}, []],
])("%j in the project `it's mine`", async (handler, codes) => {
  writeLines(inHome("it's mine", 'ok.mjs'), []);
  writeSession([user('go', {cwd: inHome("it's mine")})]);
  writeSettings([['Stop', '', handler]], inHome('.claude', 'settings.json'));
  expect(await codesNow()).toEqual(codes);
});

test("the desktop app's sessions are not cleaned up, unless they have a period", async () => {
  const old = new Date(Date.now() - 100 * DAY_MS);
  utimesSync(writeSession([user('go', {entrypoint: 'claude-desktop'})]), old, old);
  expect(await codesNow()).toEqual([]);
  writeSettings([], undefined, {desktopSessionCleanupPeriodDays: 101});
  expect(await codesNow()).toEqual(['retention']);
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
