import path from 'node:path';
import {expect, test} from 'vitest';
import {editorProgram, resumeProgram, runProgram} from '../../source/ui/terminal/programs.js';
import {inHome} from '../support/world.js';

const file = path.resolve('-log; x.jsonl');

test.each([
  [{EDITOR: 'vim'}, 'vim', ['+7', file]],
  [{EDITOR: 'vim', VISUAL: 'code --wait'}, 'code', ['--wait', '--goto', `${file}:7`]],
  [{EDITOR: String.raw`"C:\My Apps\subl.exe" -w`}, String.raw`C:\My Apps\subl.exe`, ['-w', `${file}:7`]],
  [{EDITOR: String.raw`C:\Windows\notepad.exe`}, String.raw`C:\Windows\notepad.exe`, [file]],
])('%j opens the line', (env, command, args) => {
  expect(editorProgram({type: 'edit', file: '-log; x.jsonl', line: 7}, env)).toEqual({command, args});
});

test('with no editor set, it says what to set', () => {
  expect(() => editorProgram({type: 'edit', file, line: 1}, {})).toThrow('Set $EDITOR');
});

test.each(['--dangerously-skip-permissions', '-p', 'a b', 'a&b', ''])('%j is not resumed', (sessionId) => {
  expect(() => resumeProgram({type: 'resume', sessionId, project: inHome(), isFork: false})).toThrow('is not an id');
});

test.each([undefined, '/no/such/folder', '.'])('a session is not resumed in %j', (project) => {
  expect(() => resumeProgram({type: 'resume', sessionId: 'abc', project, isFork: false})).toThrow(
    'not on this machine',
  );
});

test('a program that is missing or fails is named', async () => {
  await expect(runProgram({command: inHome('absent'), args: []})).rejects.toThrow('absent was not found');
  await expect(runProgram({command: process.execPath, args: ['-e', 'process.exit(3)']})).rejects.toThrow('status 3');
});

test.each([
  ['claude-code', true, ['claude', '--resume', 'abc', '--fork-session']],
  ['codex', false, ['codex', 'resume', 'abc']],
  ['codex', true, ['codex', 'fork', 'abc']],
] as const)('a %s session is taken up by its own client (fork: %s)', (client, isFork, words) => {
  const {command, args} = resumeProgram({type: 'resume', sessionId: 'abc', client, project: inHome(), isFork});
  expect([command, ...args]).toEqual(words);
});
