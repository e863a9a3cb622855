import {type JsonObject} from '../base/files/json.js';
import {type Position} from '../base/files/lines.js';
import {type Action, type Commit, type Hunk} from './action.js';
import {type UsageBodies} from './charge.js';
import {type HookBodies} from './hooks/bodies.js';
import {type EpisodeLine} from './loggers/schemas.js';

export type Source = Position & {readonly file: string};

export type Client = 'claude-code' | 'codex';

export type NoticeTopic =
  | 'command'
  | 'output'
  | 'shell'
  | 'interrupt'
  | 'error'
  | 'task'
  /** A message from another agent or session, which `from` names. */
  | 'peer'
  /** The condition that the user set for the agent to work towards, or a check of it. */
  | 'goal'
  /** The client's own summary of where the work stands. */
  | 'recap'
  /** A headless run's final answer, where that is all that was kept of the run. */
  | 'answer'
  /** A line of the history that a fork replays. It counts under the origin only. `label` says who spoke. */
  | 'replayed'
  | 'skill'
  | 'system'
  /** Text that the client added to the conversation by itself. Hidden until asked for. */
  | 'injected'
  /** Hidden until asked for, and not searched. */
  | 'bookkeeping';

type Bodies = ConversationBodies & HookBodies & UsageBodies;

type ModelOutput = {text: string; model?: string; requestId?: string};

type ConversationBodies = {
  /** What a person typed, or the task that a subagent was given. `command` is set for a typed slash command. */
  prompt: {
    text: string;
    command?: string;
    isQueued?: boolean;
    isUnconfirmed?: boolean;
    /** The log says that it replaces an earlier prompt. */
    isRewind?: boolean;
    /** The condition that it sets for the agent to work towards. */
    goal?: string;
    /** The approved plan that it tells the agent to carry out. */
    plan?: string;
  };
  /** `isRelayed` marks a subagent's report that the client passes on as the turn's answer. */
  reply: ModelOutput & {isInterim?: boolean; isRelayed?: boolean};
  thinking: ModelOutput;
  call: ModelOutput & {
    callId: string;
    name: string;
    input: JsonObject;
    /** Absent for a tool that the format does not know. */
    action?: Action;
    responseId?: string;
    /** The script call that made this one. */
    outerCallId?: string;
  };
  /** The client sent a request to the model at this entry's time. */
  request: {requestId: string};
  /** Who serves the model, as the client names it. */
  route: {provider: string};
  /** The client's process ended. */
  exit: object;
  /** The call began to run at this entry's time, after any permission prompt. */
  started: {callId: string};
  result: {
    text: string;
    callId: string;
    isError: boolean;
    /** Why the call never ran. */
    refusal?: 'denied' | 'invalid';
    /** Its input was found invalid only after PreToolUse had fired. */
    isRefusedLate?: boolean;
    /** The client was killed during the call, and wrote this when the session was taken up again. */
    isAbandoned?: boolean;
    /** It was the user who denied it, not a rule or a hook. */
    isRejected?: boolean;
    /** The user allowed it at a permission prompt. */
    isApproved?: boolean;
    /** The subagent, teammate or workflow run that the call started. */
    spawned?: string;
    status?: string;
    /** The background task or monitor that the call started. */
    taskId?: string;
    spillPath?: string;
    /** The work goes on in the background: this only says that it began. */
    isReceipt?: boolean;
    /** How a call that answered with a receipt ended. Its text is the rest of the output. */
    isOutcome?: boolean;
    /** Where what the call started ran, when its kind does not tell: a skill can run as a subagent, and a subagent elsewhere. */
    ranAs?: 'subagent' | 'remote';
    /** The client only accepted the request to start the subagent. */
    isUnconfirmed?: boolean;
    exitCode?: number;
    /** The client's own diff of the one file that the call changed. */
    patch?: readonly Hunk[];
    /** A subagent's report, without the client's framing. `tokens` covers only its last request. */
    report?: {text: string; tokens?: number; toolCalls?: number};
    /** The user's answer to the first question. */
    answer?: string;
    /** The plan as the user approved it. */
    plan?: string;
    /** The call's own time, where the client measured it. */
    durationMs?: number;
    /** The id of the to-do item that the call added. */
    todoId?: string;
    commits?: readonly Commit[];
    /** The address of a pull request that the call opened. */
    pullRequest?: string;
  };
  compaction: {text: string; trigger?: string; preTokens?: number; isSummary?: boolean};
  notice: {
    text: string;
    topic: NoticeTopic;
    /** The command's name, the task's id, or the kind of record. */
    label?: string;
    callId?: string;
    status?: string;
    from?: string;
    /** An error after which the client tries again. */
    isRetried?: boolean;
    /** The address of a pull request that the client tied to the session. */
    pullRequest?: string;
    /** A hidden record that shows the slash command before it to have run locally. */
    endsCommand?: boolean;
    /** The text as it was queued, for a message that arrived mid-turn. */
    queuedText?: string;
    /** Whether it went to the model as a prompt does, where the record tells. */
    isSubmitted?: boolean;
    /** The prompt before it was a skill that ran as a subagent. This is the skill's answer, or only says that it began. */
    forkedSkill?: 'answered' | 'launched';
    /** The record before it that looks like an exit was written by a client that goes on. */
    cancelsExit?: boolean;
  };
  unknown: {text: string; label: string; hasMessage?: boolean};
  /** `about` is the session that the record names. */
  title: {text: string; rank: number; leaf?: string; about?: string};
  context: {
    cwd?: string;
    branch?: string;
    version?: string;
    teammate?: string;
    client?: Client;
    /** How the client was started, in its own word: `cli`, `sdk-cli`, `claude-desktop`, `exec`. */
    entrypoint?: string;
    /** The session moved, and `cwd` is now its project. */
    isRelocation?: boolean;
    /** The session id that the records carry, which a renamed file does not have. */
    recordedId?: string;
    forkOf?: string;
  };
  /** The skills that the client offered the model. */
  skills: {names: string[]};
  /** What a meta file or a progress record says of the entry's subagent. */
  agent: {
    type?: string;
    description?: string;
    callId?: string;
    parentId?: string;
    teammate?: string;
    isInternal?: boolean;
  };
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
  /** Empty for a record that says that it has no parent. */
  parentUuid?: string;
  /** The subagent that it belongs to. */
  agent?: string;
  /** Set in files whose lines each name their session. */
  session?: string;
  /** `inline` is a legacy subagent inside the main file; `embedded` is a copy in a progress record or a stream. */
  placement?: 'inline' | 'embedded';
  /** From a capture of a headless run's output, which holds less than the run's transcript. */
  isStreamed?: boolean;
};

/** The closed set of things that a log line can mean. Everything downstream reads entries, never records. */
export type Entry<Kind extends EntryKind = EntryKind> = {[Name in Kind]: {kind: Name} & Bodies[Name] & Origin}[Kind];

type Ending = Pick<Body<'result'>, 'refusal' | 'isRefusedLate' | 'isAbandoned'>;

/** The stages of tool hooks that a call can have reached. One that was refused or abandoned reaches `Pre` at most. */
export function hookStagesOf({refusal, isRefusedLate, isAbandoned}: Ending = {}): Array<'Pre' | 'Post'> {
  if (refusal === 'invalid' && !isRefusedLate) return [];
  return refusal || isAbandoned ? ['Pre'] : ['Pre', 'Post'];
}

/** Equal for everything that comes from one line of one file. */
export const lineKey = ({file, offset}: Source): string => `${offset} ${file}`;

export const sourceOf = ({file, line, offset}: Source): Source => ({file, line, offset});

export const entriesOfKind = <Kind extends EntryKind>(entries: readonly Entry[], kind: Kind): Array<Entry<Kind>> =>
  entries.filter((entry) => entry.kind === kind) as Array<Entry<Kind>>;
