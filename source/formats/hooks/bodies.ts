import {type JsonObject} from '../../base/files/json.js';
import {type Action} from '../action.js';
import {type Body} from '../entry.js';
import {type Handler} from './handlers.js';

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
    plugin?: string;
    outcome: HookOutcome;
    durationMs?: number;
    exitCode?: number;
    stdout?: string;
    stderr?: string;
    /** Text added to the model's context. */
    context?: string;
    contextBytes?: number;
    /** The hook told the agent to stop altogether. */
    endsTurn?: boolean;
    /** Ties together a stream's records of one run. */
    runId?: string;
    /** `invocation` is a line of a project's own log, `debug` of the client's debug log, `stream` of a capture. */
    form: 'record' | 'summary' | 'feedback' | 'invocation' | 'debug' | 'stream';
  };
  /** A line of a hook event log. `value` is what a matcher would test. */
  event: {
    text: string;
    event: string;
    value?: string;
    callId?: string;
    input?: JsonObject;
    action?: Action;
    durationMs?: number;
    spawned?: string;
    agentType?: string;
    /** On a call's last event, what its response says of the call. */
    facts?: Partial<Body<'result'>>;
    /** On UserPromptSubmit: the text is a task's notice or the like, which nobody typed. */
    isNotice?: boolean;
    /** The id of an agent that the client ran for itself, such as compaction's. It has no thread. */
    internalAgent?: string;
  };
  /** The recorder's note of every handler in force, from this entry's time until the next note. */
  handlers: {handlers: readonly Handler[]};
};
