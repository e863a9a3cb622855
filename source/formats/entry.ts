import {type JsonObject} from '../base/files/json.js';
import {type Position} from '../base/files/lines.js';
import {type UsageBodies} from './charge.js';
import {type HookBodies} from './hooks/bodies.js';
import {type EpisodeLine} from './loggers/schemas.js';

export type Source = Position & {readonly file: string};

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

type Bodies = ConversationBodies & HookBodies & UsageBodies;

type ConversationBodies = {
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
