import {type Configuration} from '../../logs/configuration.js';
import {type Handler} from '../../logs/handlers.js';
import {type Source} from '../../session/entry.js';
import {type HookRun, type Session} from '../../session/model.js';

/** One script's part in one firing: observed when it has a `run`, else inferred from today's settings. */
export type HookUse = {
  readonly script: string;
  readonly command: string;
  readonly handler?: Handler;
  readonly run?: HookRun;
};

/** One moment at which Claude Code ran, or would have run, hooks. */
export type Firing = {
  readonly event: string;
  /** The recorded name, such as `PreToolUse:Bash`. */
  readonly name: string;
  readonly at?: number;
  readonly uuid?: string;
  readonly agentId?: string;
  /** The main thread's turn, also for a firing inside a subagent. */
  readonly turn: number;
  readonly source: Source;
  readonly uses: readonly HookUse[];
  /** Traces that name no command. */
  readonly unnamed: readonly HookRun[];
};

export function firingsOf(_session: Session, _configuration: Configuration): Firing[] {
  throw new Error('hook firings are not built yet');
}
