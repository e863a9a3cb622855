import {execFileSync} from 'node:child_process';
import {appendFileSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import {quote} from 'shell-quote';
import {expect, onTestFinished, test, vi} from 'vitest';
import {writeStatus} from '../live/status-file.js';
import {assistant} from '../support/records.js';
import {CLI, inHome, inProject, inSession, SESSION, toJsonl} from '../support/world.js';
import {writeBillingSession} from './scenarios.js';

const MODES = '#{alternate_on}#{mouse_any_flag}#{cursor_flag}#{wrap_flag}';
const [TAKEN, RESTORED] = ['1100', '0011'];

type Session = {
  readonly tmux: (...args: string[]) => string;
  readonly press: (...keys: string[]) => void;
  readonly sees: (text: string | RegExp) => Promise<void>;
  readonly modes: () => string;
};

/** Prints where and how it was started, then waits for a line. */
function writeStub(name: string): void {
  mkdirSync(inHome('bin'), {recursive: true});
  const script = `#!/bin/sh\necho "stub ${name} $* in $PWD"\nread line\n`;
  writeFileSync(inHome('bin', name), script, {mode: 0o755});
}

/** The built program under an interactive shell, in a private tmux server. */
function start(args: readonly string[] = [], env: NodeJS.ProcessEnv = {}): Session {
  for (const name of ['claude', 'editor']) writeStub(name);
  const server = ['-u', '-f', '/dev/null', '-S', inHome('tmux')];
  const PATH = inHome('bin') + path.delimiter + process.env['PATH'];
  // As if over SSH, so that copying leaves the clipboard of whoever runs the tests alone.
  const options = {
    cwd: inHome(),
    env: {...process.env, SSH_TTY: 'test', PATH, VISUAL: 'editor', NO_COLOR: '', PS1: '$ ', ...env},
  };
  const tmux = (...words: string[]): string => execFileSync('tmux', [...server, ...words], options).toString();
  const press = (...keys: string[]): void => void tmux('send-keys', ...keys);
  tmux('new', '-d', '-x', '140', '-y', '30', 'bash', '--norc', ';', 'set', '-g', 'set-clipboard', 'on');
  // By its pid: the scratch home, and the socket in it, are gone by then.
  const pid = Number(tmux('display', '-p', '#{pid}'));
  onTestFinished(() => void process.kill(pid));
  const command = quote(['sh', '-c', 'echo $$ > pid; exec "$@"', 'sh', process.execPath, CLI, ...args]);
  press(`clear; ${command}; echo EXIT=$?`, 'Enter');
  return {
    tmux,
    press,
    sees: (text) => vi.waitFor(() => expect(tmux('capture-pane', '-p', '-J')).toMatch(text), {timeout: 20_000}),
    modes: () => tmux('display', '-p', MODES).trim(),
  };
}

test('a misspelt word leads into a nested subagent, new lines appear, and q restores the terminal', async () => {
  const file = writeBillingSession();
  const {press, sees, modes} = start([], {CI: 'true'});
  await sees('Last answer');
  expect(modes()).toBe(TAKEN);
  appendFileSync(file, toJsonl(inSession([assistant('Fresh reply')])));
  await sees('Fresh reply');
  press('/reconcilation', 'Enter');
  await sees('› surveyor › auditor');
  press('Escape');
  await sees('Survey finished');
  press('q');
  await sees('EXIT=0');
  expect(modes()).toBe(RESTORED);
});

test('it follows a resize, and takes --no-mouse and NO_COLOR', async () => {
  writeBillingSession();
  const {tmux, sees, modes} = start(['--no-mouse'], {NO_COLOR: '1'});
  await sees('Last answer');
  expect(modes()).toBe('1000');
  expect(tmux('capture-pane', '-p', '-e')).not.toMatch(/[34]8;5;/);
  tmux('resize-window', '-x', '60', '-y', '12');
  await sees(/^ 1 Sessions.*\n╭ 1 session ─{47}╮\n(?:│.{58}│\n){8}╰─{58}╯\n.*q quit *\n$/);
});

test.each([
  ['SIGTERM', 143],
  ['SIGINT', 130],
  ['SIGHUP', 129],
])('%s restores the terminal', async (signal, status) => {
  writeBillingSession();
  const {sees, modes} = start();
  await sees('Last answer');
  process.kill(Number(readFileSync(inHome('pid'), 'utf8')), signal);
  await sees(`EXIT=${status}`);
  expect(modes()).toBe(RESTORED);
});

test('ctrl+z gives the terminal back, and fg takes it again', async () => {
  writeBillingSession();
  const {press, sees, modes} = start();
  await sees('Last answer');
  press('C-z');
  await sees('Stopped');
  expect(modes()).toBe(RESTORED);
  press('fg', 'Enter');
  await sees('Last answer');
  press('?');
  await sees('Search all sessions');
});

test('the editor and a stub claude borrow the terminal, and copying sets the clipboard', async () => {
  const file = writeBillingSession();
  const {tmux, press, sees, modes} = start();
  await sees('Last answer');
  for (const [keys, output] of [
    [['Enter', 'gjo'], `stub editor +2 ${file}`],
    [['R', 'Enter'], `stub claude --resume ${SESSION} --fork-session in ${inProject()}`],
  ] as const) {
    press(...keys);
    await sees(output);
    expect(modes()).toBe(RESTORED);
    press('Enter');
    await sees('Last answer');
  }
  press('Y');
  await sees('Asked the terminal to copy');
  expect(tmux('show-buffer')).toBe(SESSION);
});

test('a bad path is one line and status 2', async () => {
  const {sees, modes} = start(['absent']);
  await sees(/^observer-tui: absent: no such file or folder\nEXIT=2/);
  expect(modes()).toBe(RESTORED);
});

test("t goes to a client's own pane and no other, and the title counts it until the explorer quits", async () => {
  writeBillingSession();
  const {tmux, press, sees} = start();
  const [pid, pane] = tmux('new-window', '-dP', '-F', '#{pane_pid} #{pane_id}', 'sleep', '600').trim().split(' ');
  const shown = (format: string): string => tmux('display', '-p', format).trim();
  writeStatus({status: 'waiting', pid: Number(pid), tmux: '0:@0.%0'});
  await sees('1 needs you');
  expect(shown('#{pane_title}')).toBe('◆ 1 needs you · observer-tui');
  press('t');
  await sees('not in this tmux server');
  writeStatus({status: 'busy', pid: Number(pid), tmux: `0:@1.${pane}`});
  await sees('1 working');
  press('t');
  await expect.poll(() => shown('#{pane_id}'), {timeout: 20_000}).toBe(pane);
  tmux('last-window');
  press('q');
  await sees('EXIT=0');
  expect(shown('#{pane_title}')).not.toContain('observer-tui');
});

test('the demo gives way to the first real session, whatever was open', async () => {
  const {sees, press, modes} = start();
  await sees('This is the synthetic demo');
  press('7');
  await sees(/Usage │ Context/);
  writeBillingSession();
  await sees(/1 session[^]*Tidy the billing/);
  press('q');
  await sees('EXIT=0');
  expect(modes()).toBe(RESTORED);
});
