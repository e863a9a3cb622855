import {sourceOf, type Entry, type Source} from '../../formats/entry.js';
import {type HookOutcome} from '../../formats/hooks/bodies.js';

/** One script's run for one firing, merged from all its traces. Without a command it is not an observed run. */
export type HookRun = {
  readonly event: string;
  /** The recorded name, such as `PreToolUse:Bash`. */
  name: string;
  /** The call's id on tool events, else the firing's own. */
  firing: string;
  command?: string;
  /** What the transcript calls it, when that is its status message and a debug log gave the command. */
  label?: string;
  /** The plugin that brought the hook, where a log says. */
  plugin?: string;
  outcome: HookOutcome;
  endsTurn?: boolean;
  durationMs?: number;
  exitCode?: number;
  stdout?: string;
  stderr?: string;
  /** A block's reason, an error or a message to the user. */
  message?: string;
  context?: string;
  contextBytes: number;
  /** Known only from a project's own log, where `command` is a bare script or class name. */
  readonly isSelfReported: boolean;
  /** A debug log has it, so that log also has the other commands that ran around it. */
  isInDebugLog?: boolean;
  /** A record that lists every script of the firing has it. */
  isListed?: boolean;
  /** Only a stream capture has it: a real run, of a script that is not named. */
  readonly isInStream?: boolean;
  /** It is in no transcript, so only its time says where it belongs. */
  readonly isPlacedByTime: boolean;
  readonly uuid?: string;
  readonly at?: number;
  agent?: string;
  readonly sources: [Source, ...Source[]];
};

export const isObserved = (run: HookRun): run is HookRun & {readonly command: string} => run.command !== undefined;

const SEVERITY: readonly HookOutcome[] = ['started', 'ok', 'cancelled', 'error', 'timeout', 'blocked'];

export function newRun(trace: Entry<'trace'>, firing = trace.firing): HookRun {
  return {
    event: trace.event,
    name: trace.name ?? trace.event,
    firing: firing ?? trace.uuid ?? `${trace.file}:${trace.line}`,
    command: trace.command,
    plugin: trace.plugin,
    outcome: trace.outcome,
    endsTurn: trace.endsTurn,
    durationMs: trace.durationMs,
    exitCode: trace.exitCode,
    stdout: trace.stdout,
    stderr: trace.stderr,
    message: trace.text || undefined,
    context: trace.context,
    contextBytes: trace.contextBytes ?? 0,
    isSelfReported: trace.form === 'invocation',
    isInDebugLog: trace.form === 'debug',
    isListed: trace.form === 'summary' || (trace.form === 'record' && trace.outcome === 'started'),
    isInStream: trace.form === 'stream',
    isPlacedByTime:
      trace.form === 'invocation' || trace.form === 'debug' || (trace.form === 'stream' && trace.at !== undefined),
    uuid: trace.uuid,
    at: trace.at,
    agent: trace.agent,
    sources: [sourceOf(trace)],
  };
}

/** Adds what another trace of the same run knows. */
export function absorb(run: HookRun, other: HookRun): void {
  if (SEVERITY.indexOf(other.outcome) > SEVERITY.indexOf(run.outcome)) run.outcome = other.outcome;
  if (run.name === run.event) run.name = other.name;
  run.durationMs ??= other.durationMs;
  run.exitCode ??= other.exitCode;
  run.stdout ??= other.stdout;
  run.stderr ??= other.stderr;
  run.message ??= other.message;
  run.context ??= other.context;
  run.contextBytes ||= other.contextBytes;
  run.endsTurn ||= other.endsTurn;
  run.isListed ||= other.isListed;
  run.sources.push(...other.sources);
}
