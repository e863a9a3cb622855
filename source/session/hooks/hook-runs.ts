import {getOrAdd, groupBy, NearestPool} from '../../base/collections.js';
import {sourceOf, type Entry} from '../../formats/entry.js';
import {type HookOutcome} from '../../formats/hooks/bodies.js';
import {isObserved, type HookRun} from './hook-run.js';
import {scriptName, scriptStem} from './script-name.js';

type Trace = Entry<'trace'>;

const SEVERITY: readonly HookOutcome[] = ['started', 'ok', 'cancelled', 'error', 'timeout', 'blocked'];
/** How far apart a project's own log and the transcript may time one run. */
export const SAME_RUN_WITHIN_MS = 60_000;
/** How many lines may stand between the records of one firing. */
const SAME_FIRING_WITHIN_LINES = 20;

/** More scripts than any firing has. A trace is compared with no more runs than this, which keeps merging linear. */
const MOST_RUNS_COMPARED = 100;

type Firing = {readonly runs: HookRun[]; readonly byCommand: Map<string | undefined, HookRun>};

function newRun(trace: Trace, firing = trace.firing): HookRun {
  return {
    event: trace.event,
    name: trace.name ?? trace.event,
    firing: firing ?? trace.uuid ?? `${trace.file}:${trace.line}`,
    command: trace.command,
    outcome: trace.outcome,
    durationMs: trace.durationMs,
    exitCode: trace.exitCode,
    stdout: trace.stdout,
    stderr: trace.stderr,
    message: trace.text || undefined,
    context: trace.context,
    contextBytes: trace.contextBytes ?? 0,
    isSelfReported: trace.form === 'invocation',
    isInDebugLog: trace.form === 'debug',
    isPlacedByTime:
      trace.form === 'invocation' || trace.form === 'debug' || (trace.form === 'stream' && trace.at !== undefined),
    uuid: trace.uuid,
    at: trace.at,
    agent: trace.agent,
    sources: [sourceOf(trace)],
  };
}

function absorb(run: HookRun, trace: Trace): void {
  if (SEVERITY.indexOf(trace.outcome) > SEVERITY.indexOf(run.outcome)) run.outcome = trace.outcome;
  if (run.name === run.event && trace.name && trace.form !== 'feedback') run.name = trace.name;
  run.durationMs ??= trace.durationMs;
  run.exitCode ??= trace.exitCode;
  run.stdout ??= trace.stdout;
  run.stderr ??= trace.stderr;
  run.message ??= trace.text || undefined;
  run.context ??= trace.context;
  run.contextBytes ||= trace.contextBytes ?? 0;
  run.sources.push(sourceOf(trace));
}

/** The run that a trace with no command only repeats, when the logs leave no doubt. */
function repeatedRun(trace: Trace, runs: readonly HookRun[]): HookRun | undefined {
  if (trace.context) return runs.find(({context}) => context && trace.context!.includes(context.trim()));
  if (trace.outcome === 'ok') {
    const printed = JSON.stringify(trace.text.slice(0, 60)).slice(1, -1);
    return printed ? runs.find(({stdout}) => stdout?.includes(printed)) : undefined;
  }
  const isSame = ({outcome}: HookRun): boolean =>
    trace.form === 'summary' ? outcome !== 'ok' && outcome !== 'started' : outcome === trace.outcome;
  const onlyScript = runs.filter(isObserved).length === 1 && trace.event === 'Stop' ? runs.find(isObserved) : undefined;
  // The Stop summary lists every script, so when it lists one, that one blocked or failed.
  return runs.find(isSame) ?? onlyScript;
}

/** Stop feedback and SessionStart context carry no usable id: they belong to the firing recorded beside them. */
function neighbouringFiring(traces: readonly Trace[], index: number): string | undefined {
  const trace = traces[index]!;
  const isBeside = (other: Trace): boolean =>
    other.event === trace.event &&
    other.file === trace.file &&
    other.command !== undefined &&
    other.firing !== undefined &&
    Math.abs(other.line - trace.line) <= SAME_FIRING_WITHIN_LINES;
  const before = traces.slice(Math.max(0, index - SAME_FIRING_WITHIN_LINES), index).findLast(isBeside);
  if (trace.form !== 'feedback') return before?.firing;
  const after = traces.slice(index + 1, index + 1 + SAME_FIRING_WITHIN_LINES).find(isBeside);
  const gap = (other: Trace | undefined): number => (other ? Math.abs(other.line - trace.line) : Infinity);
  return (gap(before) < gap(after) ? before : after)?.firing;
}

function mergeRecorded(traces: readonly Trace[]): HookRun[] {
  const firings = new Map<string, Firing>();
  const firingOf = (trace: Trace, id: string | undefined): Firing =>
    getOrAdd(firings, `${trace.event} ${id ?? `${trace.file}:${trace.line}`}`, () => ({
      runs: [],
      byCommand: new Map(),
    }));
  const add = ({runs, byCommand}: Firing, run: HookRun): void => {
    runs.push(run);
    byCommand.set(run.command, run);
  };
  const deferred: number[] = [];
  for (const [index, trace] of traces.entries()) {
    if (trace.command === undefined || trace.form === 'feedback') {
      deferred.push(index);
      continue;
    }
    const firing = firingOf(trace, trace.firing);
    const run = firing.byCommand.get(trace.command);
    if (run) absorb(run, trace);
    else add(firing, newRun(trace));
  }
  for (const index of deferred) {
    const trace = traces[index]!;
    const isAdrift = trace.form === 'feedback' || trace.firing === trace.event;
    const id = isAdrift ? neighbouringFiring(traces, index) : trace.firing;
    const firing = firingOf(trace, id);
    const {runs, byCommand} = firing;
    const run =
      (trace.command && byCommand.get(trace.command)) || repeatedRun(trace, runs.slice(0, MOST_RUNS_COMPARED));
    if (run) absorb(run, trace);
    // A firing's records already name all its scripts, perhaps by their status messages.
    else add(firing, newRun(runs.length > 0 ? {...trace, command: undefined} : trace, id ?? trace.uuid));
  }
  return [...firings.values()].flatMap(({runs}) => runs);
}

/** Adds a project's own log of its hooks, each line merged with the transcript's record of the same run. */
function mergeSelfReported(runs: HookRun[], invocations: readonly Trace[]): HookRun[] {
  const keyOf = (run: HookRun): string => `${run.event} ${scriptStem(scriptName(run.command!))}`;
  const observed = runs.filter(isObserved);
  const byCall = new Map<string, HookRun>(observed.map((run) => [`${keyOf(run)} ${run.firing}`, run]));
  const keyOfLine = (trace: Trace): string => `${trace.event} ${scriptStem(trace.command!)}`;
  const claimed = new Set(invocations.map((trace) => byCall.get(`${keyOfLine(trace)} ${trace.firing}`)));
  const unclaimed = groupBy(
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
    if (run) absorb(run, trace);
    else added.push(newRun(trace));
    // A second line for the same call and script is the same run.
    if (!run && trace.firing) byCall.set(`${key} ${trace.firing}`, added.at(-1)!);
  }
  return [...runs, ...added];
}

/** Distinct (event, firing, command) over a session's traces. */
export function mergeHookRuns(traces: readonly Trace[]): HookRun[] {
  const invocations = traces.filter(({form}) => form === 'invocation');
  const runs = mergeRecorded(traces.filter(({form}) => form !== 'invocation'));
  return invocations.length > 0 ? mergeSelfReported(runs, invocations) : runs;
}
