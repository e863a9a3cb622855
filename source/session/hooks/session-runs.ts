import {earliestFirst} from '../../base/collections.js';
import {entriesOfKind, type Entry} from '../../formats/entry.js';
import {absorb, isObserved, newRun, type HookRun} from './hook-run.js';
import {assignFirings, type EntryClock} from './line-firings.js';
import {recordedRuns} from './recorded-runs.js';
import {isSameCommand, sameRuns} from './same-runs.js';
import {withSelfReported} from './self-reported.js';

type Trace = Entry<'trace'>;

/** A stream tells of a run's start and of its end. */
function streamRuns(traces: readonly Trace[]): HookRun[] {
  return [...Map.groupBy(traces, (trace) => trace.runId ?? trace).values()].map((own) => {
    const [first, last] = [own[0]!, own.at(-1)!];
    const isTimed = first !== last && last.outcome !== 'started' && first.at !== undefined && last.at !== undefined;
    return {...newRun(last), durationMs: isTimed ? last.at! - first.at! : undefined};
  });
}

function absorbLine(run: HookRun, line: HookRun): void {
  absorb(run, line);
  run.isInDebugLog ||= line.isInDebugLog;
  run.plugin ??= line.plugin;
  if (!isObserved(line) || (isObserved(run) && isSameCommand(run.command, line.command))) return;
  run.label = run.command;
  run.command = line.command;
}

/** Adds the runs of a debug log or a stream, each merged with the record of the same run where there is one. */
function withLines(runs: HookRun[], lines: readonly HookRun[], entries: readonly Entry[]): HookRun[] {
  if (lines.length === 0) return runs;
  // Older streams have no times, but their lines are in order.
  const {file} = lines[0]!.sources[0];
  const isTimed = lines.some(({at}) => at !== undefined);
  const clock: EntryClock = (entry) => (isTimed ? entry.at : entry.file === file ? entry.line : undefined);
  const repeats = sameRuns(runs, lines, ({at, sources: [source]}) => clock({...source, at}));
  for (const [line, run] of repeats) absorbLine(run, line);
  const added = lines.filter((line) => !repeats.has(line)).sort(earliestFirst);
  assignFirings(added, runs, entries, clock);
  return [...runs, ...added];
}

/** A session's hook runs, each once, from every log that tells of them. */
export function hookRunsOf(entries: readonly Entry[]): HookRun[] {
  const traces = Map.groupBy(entriesOfKind(entries, 'trace'), ({form}) =>
    form === 'summary' || form === 'feedback' ? 'record' : form,
  );
  const recorded = recordedRuns(traces.get('record') ?? []);
  const debugLines = (traces.get('debug') ?? []).map((trace) => newRun(trace));
  const withDebug = withLines(recorded, debugLines, entries);
  const withStream = withLines(withDebug, streamRuns(traces.get('stream') ?? []), entries);
  return withSelfReported(withStream, traces.get('invocation') ?? []);
}
