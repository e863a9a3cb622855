import {InputError} from '../base/input-error.js';
import {type Command} from './command.js';

export const run: Command = async (invocation) => {
  if (invocation.operand) return (await import('./context/of-session.js')).run(invocation);
  if (invocation.flags.agent !== undefined) throw new InputError("--agent needs a session's ID");
  return (await import('./context/of-history.js')).run(invocation);
};
