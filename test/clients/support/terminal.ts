import {execFileSync} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import {expect, onTestFinished, vi} from 'vitest';
import {inHome, inProject} from '../../support/world.js';

export type Terminal = {
  readonly press: (...keys: string[]) => void;
  readonly sees: (text: string | RegExp) => Promise<void>;
  /** Types a line, and presses Enter once the program shows it. */
  readonly say: (text: string) => Promise<void>;
};

/** A program in the project, in a tmux server of its own that ends with the test. It prints EXITED when it does. */
export function openTerminal(command: readonly string[], env: NodeJS.ProcessEnv): Terminal {
  const server = ['-u', '-f', '/dev/null', '-S', inHome(`tmux-${randomUUID().slice(0, 8)}`)];
  const tmux = (...words: string[]): string =>
    execFileSync('tmux', [...server, ...words], {cwd: inProject(), env}).toString();
  tmux('new', '-d', '-x', '160', '-y', '60', 'sh', '-c', '"$@"; echo EXITED; sleep 600', 'sh', ...command);
  // By its pid: the scratch home, and the socket in it, are gone by then.
  const pid = Number(tmux('display', '-p', '#{pid}'));
  onTestFinished(() => void process.kill(pid));
  const sees: Terminal['sees'] = (text) =>
    vi.waitFor(() => expect(tmux('capture-pane', '-p')).toMatch(text), {timeout: 40_000, interval: 100});
  return {
    press: (...keys) => void tmux('send-keys', ...keys),
    sees,
    async say(text) {
      tmux('send-keys', '-l', text);
      await sees(text);
      tmux('send-keys', 'Enter');
    },
  };
}
