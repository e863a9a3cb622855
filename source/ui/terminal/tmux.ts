import {execFile} from 'node:child_process';
import {promisify} from 'node:util';
import {InputError} from '../../base/input-error.js';
import {type JumpEffect} from '../state/state.js';
import {type Program} from './programs.js';

async function output(command: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(command, args)).stdout.trim();
}

/** Every tmux server numbers its panes from `%0`, so the pane must also be the terminal of the client's process. */
async function isClientsPane({pid, tmuxPane}: JumpEffect): Promise<boolean> {
  try {
    const paneTerminal = await output('tmux', 'display-message', '-p', '-t', tmuxPane, '#{pane_tty}');
    return paneTerminal === `/dev/${await output('ps', '-o', 'tty=', '-p', String(pid))}`;
  } catch {
    return false;
  }
}

/** Inside tmux, it switches to the pane. Outside, it answers with the program that attaches to it. */
export async function jump(effect: JumpEffect, env = process.env): Promise<Program | undefined> {
  const target = ['-t', effect.tmuxPane];
  if (!(await isClientsPane(effect))) throw new InputError("The session's pane is not in this tmux server");
  await output('tmux', 'select-window', ...target, ';', 'select-pane', ...target);
  if (!env['TMUX']) return {command: 'tmux', args: ['attach-session', ...target]};
  await output('tmux', 'switch-client', ...target);
  return undefined;
}
