import {type JsonObject} from '../../base/files/json.js';

export type HookOutcome = 'started' | 'ok' | 'cancelled' | 'timeout' | 'error' | 'blocked';

/** The entries that tell of hooks. */
export type HookBodies = {
  /** One record's evidence of a hook. Several can describe one run. */
  trace: {
    /** A block's reason, an error or a message to the user. */
    text: string;
    event: string;
    name?: string;
    firing?: string;
    command?: string;
    outcome: HookOutcome;
    durationMs?: number;
    exitCode?: number;
    stdout?: string;
    stderr?: string;
    /** Text added to the model's context. */
    context?: string;
    contextBytes?: number;
    form: 'record' | 'summary' | 'feedback' | 'invocation';
  };
  /** A line of a hook event log. `value` is what a matcher would test. */
  event: {
    text: string;
    event: string;
    value?: string;
    callId?: string;
    input?: JsonObject;
    durationMs?: number;
    spawned?: string;
    agentType?: string;
  };
};
