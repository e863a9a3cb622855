import {type Entry} from '../../formats/entry.js';
import {absorb, isObserved, newRun, type HookRun} from './hook-run.js';

type Trace = Entry<'trace'>;

/** How many lines may stand between the records of one firing. */
const SAME_FIRING_WITHIN_LINES = 20;

/** More scripts than any firing has. A trace is compared with no more runs than this, which keeps merging linear. */
const MOST_RUNS_COMPARED = 100;

type Firing = {readonly runs: HookRun[]; readonly byCommand: Map<string | undefined, HookRun>};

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

/** Distinct (event, firing, command) over the traces in transcripts. */
export function recordedRuns(traces: readonly Trace[]): HookRun[] {
  const firings = new Map<string, Firing>();
  const firingOf = (trace: Trace, id: string | undefined): Firing =>
    firings.getOrInsertComputed(`${trace.event} ${id ?? `${trace.file}:${trace.line}`}`, () => ({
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
    if (run) absorb(run, newRun(trace));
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
    if (run) absorb(run, newRun(trace));
    // A firing's records already name all its scripts, perhaps by their status messages.
    else add(firing, newRun(runs.length > 0 ? {...trace, command: undefined} : trace, id ?? trace.uuid));
  }
  return [...firings.values()].flatMap(({runs}) => runs);
}
