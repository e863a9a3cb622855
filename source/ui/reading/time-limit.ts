import {createContext, Script} from 'node:vm';

const LIMIT_MS = 500;

const context = createContext();
const call = new Script('work()');

/**
 * The result of `work`, or nothing if it overflows the stack or runs too long. Markdown and syntax grammars are
 * regular expressions that some texts keep busy for minutes, and only `vm` can interrupt one.
 */
export function withinTimeLimit<Value>(work: () => Value): Value | undefined {
  context['work'] = work;
  try {
    return call.runInContext(context, {timeout: LIMIT_MS}) as Value;
  } catch {
    return undefined;
  }
}
