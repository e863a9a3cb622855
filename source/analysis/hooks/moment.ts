import {type Source} from '../../formats/entry.js';
import {firingName} from '../../formats/hooks/hook-events.js';
import {isObserved, type HookRun} from '../../session/hooks/hook-run.js';
import {type Subagent, type ToolCall} from '../../session/model.js';

/** What can show that an event fired: the conversation itself, or a line of an event log. */
export type Sign = 'conversation' | 'event';

/** A firing, before settings say which scripts took part. */
export type Moment = {
  readonly event: string;
  /** What a matcher is tested against. */
  value?: string;
  readonly at?: number;
  readonly uuid?: string;
  readonly agent?: Subagent;
  readonly turn: number;
  readonly source: Source;
  readonly call?: ToolCall;
  readonly signs: Sign[];
  readonly runs: HookRun[];
};

/** The name that the client recorded, else the one that it would have. */
export function momentName({event, value, runs}: Moment): string {
  const recorded = runs.find((run) => isObserved(run) && !run.isSelfReported);
  return recorded?.name ?? firingName(event, value);
}
