import {spawnSync, type SpawnSyncReturns} from 'node:child_process';
import {chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync} from 'node:fs';
import {statSync, symlinkSync, writeFileSync} from 'node:fs';
import {quote} from 'shell-quote';
import {beforeEach, describe, expect, test} from 'vitest';
import {recorderCalls} from '../../source/recorder/install/settings-edits.js';
import {readSettings, writeSettings} from '../../source/recorder/install/settings-file.js';
import {CLI, inHome, inProject, runCli, writeLines} from '../support/world.js';
import {inData, read} from './support.js';

const MINE = {model: 'opus', hooks: {Stop: [{hooks: [{type: 'command', command: 'bash mine.sh'}]}]}};
const PLAIN = `${JSON.stringify(MINE, null, 2)}\n`;

const file = (): string => inHome('.claude', 'settings.json');
const install = (...flags: string[]): SpawnSyncReturns<string> => runCli(['install', '--yes', ...flags]);
const uninstall = (): SpawnSyncReturns<string> => runCli(['uninstall', '--yes']);

beforeEach(() => void mkdirSync(inHome('.claude')));

describe('consent', () => {
  test('with no terminal and no --yes, the change is shown and nothing is written', () => {
    writeFileSync(file(), PLAIN);
    const {status, stdout, stderr} = runCli(['install'], {input: 'y\n'});
    expect([status, stdout, stderr]).toEqual([
      2,
      expect.stringMatching(/^\+ +"PreToolUse"/m),
      expect.stringMatching(/--yes/),
    ]);
    expect([read(file()), readdirSync(inHome('.claude')), existsSync(inData())]).toEqual([
      PLAIN,
      ['settings.json'],
      false,
    ]);
  });

  // util-linux's `script` gives the command a terminal.
  test.runIf(process.platform === 'linux').each([
    ['y\n', true],
    ['\n', false],
    ['\u0004', false],
  ])('in a terminal, %j installs: %s', (input, isInstalled) => {
    const {stdout} = spawnSync('script', ['-qec', quote([process.execPath, CLI, 'install']), '/dev/null'], {input});
    expect(String(stdout)).toContain('[y/N]');
    expect(existsSync(file())).toBe(isInstalled);
  });

  test('an edit made while the question is open is kept', () => {
    const settings = readSettings('claude-code', 'user');
    writeFileSync(file(), PLAIN);
    expect(() => writeSettings(settings, '{}')).toThrow('changed by another program');
    expect(read(file())).toBe(PLAIN);
  });
});

test.each([
  ['two spaces', PLAIN],
  ['a BOM, CRLF and tabs', `\uFEFF${JSON.stringify(MINE, null, '\t').replaceAll('\n', '\r\n')}`],
  ['one line', JSON.stringify(MINE)],
  ['empty parts', '{ "hooks": { "Stop": [ ] }, "n": 1.50 }'],
  ['a repeated key', '{"hooks": {}, "hooks": {"Stop": []}}'],
  ['an empty object', '{}'],
  ['an empty file', ''],
])('%s: backed up, installed once, and restored to the byte', (_name, text) => {
  writeFileSync(file(), text);
  expect(install().status).toBe(0);
  const installed = read(file());
  expect(JSON.parse(installed.trim()).hooks.PreToolUse).toHaveLength(1);
  expect(read(`${file()}.before-recorder.bak`)).toBe(text);
  expect([install().stdout, read(file())]).toEqual([expect.stringContaining('already installed'), installed]);
  uninstall();
  expect(read(file())).toBe(text);
});

test("new lines follow the file's line ends and indentation", () => {
  writeFileSync(file(), '\uFEFF{\r\n\t"model": "opus"\r\n}\r\n');
  install();
  expect(read(file())).toMatch(/^\uFEFF\{\r\n\t"model": "opus",\r\n\t"hooks": \{\r\n(\t\t".+\r\n)+\t\}\r\n\}\r\n$/);
});

test('uninstall keeps later edits', () => {
  writeFileSync(file(), PLAIN);
  install();
  writeFileSync(file(), JSON.stringify({...JSON.parse(read(file())), model: 'haiku'}, null, 2));
  uninstall();
  expect(JSON.parse(read(file()))).toEqual({...MINE, model: 'haiku'});
});

test('other options replace the command, and a file that install made is removed again', () => {
  install();
  install('--episodes-dir', 'turns');
  expect([...new Set(recorderCalls(read(file())).map(({episodesDir}) => episodesDir))]).toEqual([inHome('turns')]);
  uninstall();
  expect(existsSync(file())).toBe(false);
});

test('an outdated copy of the recorder is renewed', () => {
  install();
  const entry = inData('recorder', 'observer-tui.cjs');
  const current = read(entry);
  for (const old of [entry, inData('recorder', 'old.cjs')]) writeFileSync(old, '// an earlier version');
  install();
  expect([read(entry), existsSync(inData('recorder', 'old.cjs'))]).toEqual([current, false]);
});

test('a linked file stays a link, and keeps its mode', () => {
  writeFileSync(inHome('dotfile.json'), PLAIN);
  chmodSync(inHome('dotfile.json'), 0o640);
  symlinkSync(inHome('dotfile.json'), file());
  install();
  expect(read(inHome('dotfile.json'))).toContain('PreToolUse');
  uninstall();
  expect([lstatSync(file()).isSymbolicLink(), statSync(file()).mode & 0o777, read(file())]).toEqual([
    true,
    0o640,
    PLAIN,
  ]);
});

test('a link to nothing is refused', () => {
  symlinkSync(inHome('gone.json'), file());
  expect(install()).toMatchObject({status: 2, stderr: expect.stringContaining('a link to a file that does not exist')});
});

test.each([
  ['{ not json', 'not valid JSON'],
  ['{} // a comment', 'not valid JSON'],
  ['[]', 'not a JSON object'],
  ['{"hooks": []}', '"hooks" is not an object'],
  ['{"hooks": {"Stop": {}}}', 'hooks.Stop is not a list'],
  [Buffer.from('{"name": "é"}', 'latin1'), 'not UTF-8'],
])('a broken file is refused: %s', (content, cause) => {
  writeFileSync(file(), content);
  for (const done of [install(), uninstall()]) {
    expect(done).toMatchObject({status: 2, stderr: expect.stringContaining(`${file()}: ${cause}`)});
  }
  expect(readFileSync(file())).toEqual(Buffer.from(content));
});

test('the local scope is at the root of the repository, and leaves no backup there', () => {
  for (const name of ['.git', '.claude', 'src']) mkdirSync(inProject(name), {recursive: true});
  writeFileSync(inProject('.claude', 'settings.local.json'), PLAIN);
  const {stdout} = runCli(['install', '--yes', '--scope', 'local'], {cwd: inProject('src')});
  expect(read(inProject('.claude', 'settings.local.json'))).toContain('PreToolUse');
  expect(readdirSync(inProject('.claude'))).toEqual(['settings.local.json']);
  expect(read(/^Backup: (.+)$/m.exec(stdout)![1]!)).toBe(PLAIN);
});

test.each([
  ['a linked worktree', () => inHome('tree'), () => inProject()],
  ['a repository that is the home folder', () => inHome('notes'), () => inHome('notes')],
])('the local scope of %s is the file that the client reads', (_name, cwd, root) => {
  for (const folder of [inProject('.git'), inHome('.git'), inHome('notes')]) mkdirSync(folder, {recursive: true});
  writeLines(inHome('tree', '.git'), [`gitdir: ${inProject('.git', 'worktrees', 'tree')}`]);
  runCli(['install', '--yes', '--scope', 'local'], {cwd: cwd()});
  expect(read(`${root()}/.claude/settings.local.json`)).toContain('PreToolUse');
});

test("0.1.0's hook command is upgraded in place, with its options and the user's timeout", () => {
  const command = `node ${inData('recorder', 'observer-tui.cjs')} record --runs-dir '${inHome('it')}'\\''s'`;
  writeLines(file(), [{hooks: {Stop: [{hooks: [{type: 'command', command, timeout: 9}]}]}}]);
  install();
  const args = [inData('recorder', 'observer-tui.cjs'), 'record', '--runs-dir', inHome("it's")];
  expect(JSON.parse(read(file())).hooks).toMatchObject({
    Stop: [{hooks: [{type: 'command', command: 'node', args, timeout: 9}]}],
    PostToolBatch: [{hooks: [{command: 'node', args}]}],
  });
});

test.each([
  [{disableAllHooks: true}, 'sets disableAllHooks'],
  [{cleanupPeriodDays: 'never'}, 'cleanupPeriodDays must be a number'],
])('says when %j keeps the recorder from running', (settings, cause) => {
  writeLines(file(), [settings]);
  expect(install().stdout).toMatch(new RegExp(`nothing will be recorded .*${cause}`));
});

describe('--client codex', () => {
  const hooksFile = (): string => inHome('.codex', 'hooks.json');

  test('writes hooks.json alone, leaves trust to the user, and is undone', () => {
    expect(runCli(['install', '--client', 'codex']).status).toBe(2);
    expect(install('--client', 'codex').stdout).toContain('trust');
    expect([readdirSync(inHome('.codex')), existsSync(file())]).toEqual([['hooks.json'], false]);
    expect(JSON.parse(read(hooksFile())).hooks.SessionEnd[0].hooks).toEqual([
      {type: 'command', command: expect.stringMatching(/^node .+ record --client codex$/), timeout: 3},
    ]);
    expect(uninstall().stdout).toContain('remove that with --client codex --scope user');
    runCli(['uninstall', '--yes', '--client', 'codex']);
    expect(existsSync(hooksFile())).toBe(false);
  });

  test('has no local scope', () => {
    expect(install('--client', 'codex', '--scope', 'local')).toMatchObject({status: 2});
  });
});

test('each command names the other scopes that have a recorder', () => {
  mkdirSync(inProject());
  install();
  const inShop = (...args: string[]): string =>
    runCli([...args, '--scope', 'project', '--yes'], {cwd: inProject()}).stdout;
  expect(inShop('install', '--runs-dir', 'runs')).toContain('the user scope has a recorder with other options');
  expect(inShop('uninstall')).toContain(`It is still in ${file()}`);
});
