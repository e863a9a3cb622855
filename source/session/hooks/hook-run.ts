import {type Source} from '../../formats/entry.js';
import {type HookOutcome} from '../../formats/hooks/bodies.js';

/** One script's run for one firing, merged from all its traces. Without a command it is not an observed run. */
export type HookRun = {
  readonly event: string;
  /** The recorded name, such as `PreToolUse:Bash`. */
  name: string;
  /** The call's id on tool events, else the firing's own. */
  readonly firing: string;
  command?: string;
  /** What the transcript calls it, when that is its status message and a debug log gave the command. */
  label?: string;
  outcome: HookOutcome;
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
  /** It is in no transcript, so only its time says where it belongs. */
  readonly isPlacedByTime: boolean;
  readonly uuid?: string;
  readonly at?: number;
  readonly agent?: string;
  readonly sources: [Source, ...Source[]];
};

export const isObserved = (run: HookRun): run is HookRun & {readonly command: string} => run.command !== undefined;
