import {type JsonObject} from '../logs/json.js';
import {type Position} from '../logs/lines.js';
import {type EpisodeLine} from '../logs/logger-schemas.js';

export type Source = Position & {readonly file: string};

export type Tokens = {
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
};

/** What one model was asked to do for one API response. */
export type Charge = Tokens & {
  readonly model: string;
  /** The part of `cacheWrite` that is kept for an hour. */
  readonly cacheWriteHour?: number;
  readonly webSearches?: number;
  readonly isFast?: boolean;
  readonly isUsOnly?: boolean;
};

export type HookOutcome = 'started' | 'ok' | 'cancelled' | 'timeout' | 'error' | 'blocked';

export type NoticeTopic =
  | 'command'
  | 'output'
  | 'shell'
  | 'interrupt'
  | 'error'
  | 'task'
  | 'peer'
  | 'skill'
  | 'system'
  /** Text that Claude Code added to the conversation by itself. Hidden until asked for. */
  | 'injected'
  /** Hidden until asked for, and not searched. */
  | 'bookkeeping';

type Bodies = {
  /** `command` is set for a typed slash command. */
  prompt: {text: string; command?: string; isQueued?: boolean; isUnconfirmed?: boolean};
  reply: {text: string; model?: string};
  thinking: {text: string; model?: string};
  call: {text: string; callId: string; name: string; input: JsonObject; model?: string};
  result: {
    text: string;
    callId: string;
    isError: boolean;
    /** Why the call never ran. */
    refusal?: 'denied' | 'invalid';
    /** The subagent, teammate or workflow run that the call started. */
    spawned?: string;
    status?: string;
    /** The background task or monitor that the call started. */
    taskId?: string;
    spillPath?: string;
  };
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
  compaction: {text: string; trigger?: string; preTokens?: number; isSummary?: boolean};
  notice: {
    text: string;
    topic: NoticeTopic;
    /** The command's name, the task's id, or the kind of record. */
    label?: string;
    callId?: string;
    status?: string;
  };
  unknown: {text: string; label: string};
  usage: {messageId: string; charges: Charge[]};
  title: {text: string; rank: number; leaf?: string};
  context: {cwd?: string; branch?: string; version?: string; teammate?: string};
  /** The skills that Claude Code offered the model. */
  skills: {names: string[]};
  /** What a meta file or a progress record says of the entry's subagent. */
  agent: {type?: string; description?: string; callId?: string; parentId?: string; teammate?: string};
  episode: {episode: EpisodeLine};
  spill: {text: string};
  unread: {text: string};
};

export type EntryKind = keyof Bodies;

export type Body<Kind extends EntryKind = EntryKind> = {[Name in Kind]: {kind: Name} & Bodies[Name]}[Kind] &
  Partial<Origin>;

export type Origin = Source & {
  /** Milliseconds since the epoch. */
  at?: number;
  uuid?: string;
  parentUuid?: string;
  /** The subagent that it belongs to. */
  agent?: string;
  /** Set in files whose lines each name their session. */
  session?: string;
  /** `inline` is a legacy subagent inside the main file; `embedded` is a copy inside a progress record. */
  placement?: 'inline' | 'embedded';
};

/** The closed set of things that a log line can mean. Everything downstream reads entries, never records. */
export type Entry<Kind extends EntryKind = EntryKind> = {[Name in Kind]: {kind: Name} & Bodies[Name] & Origin}[Kind];

export const sourceOf = ({file, line, offset}: Source): Source => ({file, line, offset});

export const entriesOfKind = <Kind extends EntryKind>(entries: readonly Entry[], kind: Kind): Array<Entry<Kind>> =>
  entries.filter((entry) => entry.kind === kind) as Array<Entry<Kind>>;
