import {constants} from 'node:os';
import {type Line} from '../line.js';
import {type Effect} from '../state/state.js';
import {type Terminal} from './terminal.js';

/** Carries out what keys ask of the world outside the screen, and makes signals leave the terminal as it was. */
export function effectRunner(terminal: Terminal): (effect: Effect) => Promise<Line | void> {
  let isRunningProgram = false;

  function suspend(): void {
    terminal.release();
    process.off('SIGTSTP', suspend);
    // The whole group, as ctrl+z would: a parent such as npm must stop too. This returns once we are continued.
    process.kill(0, 'SIGTSTP');
    process.on('SIGTSTP', suspend);
    if (!isRunningProgram) terminal.take();
  }

  process.on('SIGTSTP', suspend);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
    process.on(signal, () => {
      // While another program has the terminal, ctrl+c is meant for that program.
      if (!isRunningProgram || signal !== 'SIGINT') process.exit(128 + constants.signals[signal]);
    });
  }

  return async (effect) => {
    if (effect.type === 'quit') return process.exit(0);
    if (effect.type === 'bell') return terminal.ring();
    if (effect.type === 'copy') return (await import('./clipboard.js')).copy(effect, terminal);
    if (effect.type === 'suspend') return process.platform === 'win32' ? undefined : suspend();
    const {editorProgram, resumeProgram, runProgram} = await import('./programs.js');
    const program =
      effect.type === 'jump'
        ? await (await import('./tmux.js')).jump(effect)
        : effect.type === 'edit'
          ? editorProgram(effect)
          : resumeProgram(effect);
    if (!program || isRunningProgram) return;
    isRunningProgram = true;
    terminal.release();
    await runProgram(program).finally(() => {
      isRunningProgram = false;
      terminal.take();
    });
  };
}
