import {type JsonObject} from '../base/files/json.js';
import {type Action} from '../formats/action.js';
import {type Client, type Entry, type NoticeTopic, type Source} from '../formats/entry.js';
import {type HookRun} from './hooks/hook-run.js';
import {type SessionUsage} from './session-usage.js';

export type ToolCall = {
  readonly id: string;
  readonly name: string;
  readonly input: JsonObject;
  readonly action: Action;
  readonly model?: string;
  result?: Entry<'result'>;
  /** Its own time. It includes the wait for permission only where the log cannot tell the two apart. */
  durationMs?: number;
  /** When it began to run. The time since its row's `at` went on permission prompts, hooks and earlier calls. */
  startedAt?: number;
  /** False when only a hook event tells of the call. */
  readonly isInTranscript: boolean;
  /** The subagents that it started. */
  readonly agentIds: string[];
  /** The model response that it is part of. */
  readonly responseId?: string;
  /** The calls that a script made. They are shown under its row, and are not counted as tool calls. */
  inner?: Array<Row<'tool'>>;
};

/** `requestedAt` is when the request that produced the row was sent, where the log says. */
type ModelOutput = {model?: string; requestedAt?: number};

type RowDetails = {
  /** `isRewind` marks a prompt that replaced an earlier one; `isQueued`, one typed mid-turn. */
  prompt: {
    command?: string;
    isSkill?: boolean;
    isQueued?: boolean;
    isRewind?: boolean;
    goal?: string;
    plan?: string;
    /** In a subagent's thread: its parent wrote it. */
    isFromParent?: boolean;
  };
  /** `isInterim` marks a remark on the way to a call, after which the model goes on. `isRelayed` fires no Stop. */
  reply: ModelOutput & {isInterim?: boolean; isRelayed?: boolean};
  thinking: ModelOutput;
  tool: {call: ToolCall; requestedAt?: number};
  hook: {run: HookRun};
  event: {event: Entry<'event'>};
  compaction: {trigger?: string; preTokens?: number};
  /** `agentId` is set on the stand-in for a subagent that no call could be tied to. */
  notice: {
    topic: NoticeTopic | 'agent' | 'unread' | 'episode';
    label?: string;
    status?: string;
    callId?: string;
    agentId?: string;
    from?: string;
    isRetried?: boolean;
    pullRequest?: string;
    isSubmitted?: boolean;
    forkedSkill?: 'answered' | 'launched';
  };
  /** `hasMessage` marks one that may be part of the conversation. The others are folded into one line a turn. */
  unknown: {label: string; hasMessage?: boolean};
};

export type RowKind = keyof RowDetails;

/** One line of a timeline. A call's result, events and hook runs are part of its row. */
export type Row<Kind extends RowKind = RowKind> = {
  [Name in Kind]: RowDetails[Name] & {
    readonly kind: Name;
    /** For a tool row, the input's text; the output is in `call.result`. */
    text: string;
    readonly at?: number;
    readonly source: Source;
    readonly uuid?: string;
    /** Counts the thread's prompts; 0 before the first. */
    turn: number;
    readonly children: Array<Row<'hook'> | Row<'event'>>;
  };
}[Kind];

export type Thread = {
  /** Absent on the main thread. */
  readonly id?: string;
  readonly rows: readonly Row[];
};

export type Subagent = Thread & {
  readonly id: string;
  readonly type: string;
  readonly task: string;
  /** The call that started it; absent when the logs do not say. */
  readonly toolUseId?: string;
  /** Absent under the main thread. */
  readonly parentId?: string;
  /** Started by the client for itself: compaction, warm-up, suggestions. */
  readonly isInternal: boolean;
  /** The session whose log holds it, when this one is a fork. It does not count here. */
  readonly inheritedFrom?: string;
  /** It has no log, and the client only accepted the request to start it. It is shown, but not counted. */
  readonly isUnconfirmed?: boolean;
  /** Where its rows come from. */
  readonly evidence: 'transcript' | 'progress' | 'events' | 'none';
};

export type Session = SessionUsage & {
  readonly id: string;
  readonly title: string;
  readonly client: Client;
  /** How the client was started, in its own word. */
  readonly entrypoint?: string;
  /** The folder that it started in, or was moved to. */
  readonly project?: string;
  /** The project, with worktrees and subfolders folded into their repository. Set by the history, which can see the disk. */
  readonly repository?: string;
  readonly branch?: string;
  readonly version?: string;
  /** `name@team` when the session is another's teammate. */
  readonly teammate?: string;
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly files: readonly string[];
  /** The client's folder that holds the log, where its path shows one. */
  readonly configFolder?: string;
  readonly provider?: string;
  /** The log ends with the client's exit. */
  readonly hasExited?: boolean;
  readonly exits: ReadonlyArray<Entry<'exit'>>;
  readonly handlerNotes: ReadonlyArray<Entry<'handlers'>>;
  readonly hasTranscript: boolean;
  readonly main: Thread;
  /** Flat, at all depths, in the order that they started. */
  readonly subagents: readonly Subagent[];
  readonly hookRuns: readonly HookRun[];
  readonly forkOf?: string;
  readonly events: ReadonlyArray<Entry<'event'>>;
  readonly episodeLines: ReadonlyArray<Entry<'episode'>>;
  /** The skills that the client offered the model. */
  readonly listedSkills: readonly string[];
  readonly unread: ReadonlyArray<Entry<'unread'>>;
};

/** A teammate is known by `name@team`, which is never the id of a log. */
export const isTeammateId = (id: string): boolean => id.includes('@');

export const threadsOf = (session: Session): Thread[] => [session.main, ...session.subagents];

export const threadOf = (session: Session, agentId: string | undefined): Thread | undefined =>
  agentId === undefined ? session.main : session.subagents.find(({id}) => id === agentId);

export const rowsOfKind = <Kind extends RowKind>(rows: readonly Row[], kind: Kind): Array<Row<Kind>> =>
  rows.filter((row) => row.kind === kind) as Array<Row<Kind>>;

/** The calls among these rows, each script followed by the calls that it made. */
export function callRowsOf(rows: readonly Row[]): Array<Row<'tool'>> {
  const calls = rowsOfKind(rows, 'tool');
  return calls.some(({call}) => call.inner) ? calls.flatMap((row) => [row, ...(row.call.inner ?? [])]) : calls;
}

/** The subagents that a call started, or the one that a stand-in row leads to. */
export const agentIdsOf = (row: Row): readonly string[] =>
  row.kind === 'tool' ? row.call.agentIds : row.kind === 'notice' && row.agentId ? [row.agentId] : [];

/** What is shown under a row: each call that its script made with that call's hooks, then its own hooks and events. */
export const childrenOf = (row: Row): readonly Row[] =>
  row.kind === 'tool' && row.call.inner
    ? [...row.call.inner.flatMap((inner) => [inner, ...inner.children]), ...row.children]
    : row.children;

/** The end of a batch follows every response with calls, and says nothing that the calls do not. */
export const isHidden = (row: Row): boolean =>
  (row.kind === 'notice' && (row.topic === 'bookkeeping' || row.topic === 'injected')) ||
  (row.kind === 'event' && row.event.event === 'PostToolBatch');

export const isReplayed = (row: Row): boolean => row.kind === 'notice' && row.topic === 'replayed';

export const isFoldable = (row: Row): boolean => row.kind === 'unknown' && !row.hasMessage;

/** The subagents from the main thread's child down to this one. */
export function lineageOf(session: Session, agentId: string | undefined): Subagent[] {
  const lineage: Subagent[] = [];
  const byId = new Map(session.subagents.map((agent) => [agent.id, agent]));
  for (let agent = byId.get(agentId ?? ''); agent; agent = byId.get(agent.parentId ?? '')) lineage.push(agent);
  return lineage.reverse();
}

/** A script that made one call, and ended as that call did, says nothing more than the call. */
export function onlyCallOf(row: Row): Row | undefined {
  if (row.kind !== 'tool' || row.call.inner?.length !== 1) return undefined;
  const [only] = row.call.inner;
  return only!.call.result?.isError === row.call.result?.isError ? only : undefined;
}
