import {NearestPool} from '../../base/collections.js';
import {type Entry} from '../../formats/entry.js';
import {absorb, isObserved, newRun, type HookRun} from './hook-run.js';
import {scriptName, scriptStem} from './script-name.js';

type Trace = Entry<'trace'>;

/** How far apart a project's own log and the transcript may time one run. */
export const SAME_RUN_WITHIN_MS = 60_000;

/** Adds a project's own log of its hooks, each line merged with the transcript's record of the same run. */
export function withSelfReported(runs: HookRun[], invocations: readonly Trace[]): HookRun[] {
  if (invocations.length === 0) return runs;
  const keyOf = (run: HookRun): string => `${run.event} ${scriptStem(scriptName(run.command!))}`;
  const observed = runs.filter(isObserved);
  const byCall = new Map<string, HookRun>(observed.map((run) => [`${keyOf(run)} ${run.firing}`, run]));
  const keyOfLine = (trace: Trace): string => `${trace.event} ${scriptStem(trace.command!)}`;
  const claimed = new Set(invocations.map((trace) => byCall.get(`${keyOfLine(trace)} ${trace.firing}`)));
  const unclaimed = Map.groupBy(
    observed.filter((run) => !claimed.has(run)),
    keyOf,
  );
  const pools = new Map([...unclaimed].map(([key, group]) => [key, new NearestPool(group)]));
  const added: HookRun[] = [];
  for (const trace of invocations) {
    const key = keyOfLine(trace);
    const run = trace.firing
      ? byCall.get(`${key} ${trace.firing}`)
      : pools.get(key)?.take(trace.at, SAME_RUN_WITHIN_MS);
    if (run) absorb(run, newRun(trace));
    else added.push(newRun(trace));
    // A second line for the same call and script is the same run.
    if (!run && trace.firing) byCall.set(`${key} ${trace.firing}`, added.at(-1)!);
  }
  return [...runs, ...added];
}
