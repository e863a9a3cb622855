/** A script that has not finished. */
export type OpenScript = {
  readonly callId: string;
  readonly at?: number;
  /** The commands written out in its code. */
  readonly commands: readonly string[];
  /** An event has shown that Codex logs its commands itself. */
  isLogged?: boolean;
  /** How many of the commands in its code no event has told of yet. */
  unlogged: number;
};

/** A script that has finished, while a command that it started may still run. */
export type EndedScript = Pick<OpenScript, 'callId' | 'at' | 'commands'> & {readonly endedAt?: number};

export type OpenCall = {
  readonly name: string;
  /** The command or script that this call polls. */
  readonly taskId?: string;
  /** The start of the task that it gives a subagent. */
  readonly task?: string;
  /** An event has given the result already. */
  isAnswered?: boolean;
};

/** What a rollout's later lines need from its earlier ones. All of it is JSON. */
export type Memory = {
  thread?: string;
  /** The first record has been read. A later `session_meta` is a copy of another thread's. */
  isOpened?: boolean;
  /** When the thread was created. */
  createdAt?: number;
  /** Events repeat the response items, and tell which of the user's messages are prompts. */
  hasEvents?: boolean;
  /** Events also tell of the commands inside a script. */
  isPaginated?: boolean;
  /** The lines so far are a copy of the origin's history. `timed` until a line shows that turns have ids. */
  replay?: 'timed' | 'by turn';
  /** How far the turn has come, which tells what a hook's context was added for. */
  stage?: 'started' | 'ready' | 'compacted' | 'prompted' | 'working' | 'reviewed';
  /** Set while a turn is open. Newer releases say what caused a turn; `plain` is a turn of an older one. */
  turn?: 'attributed' | 'unattributed' | 'plain';
  /** Turns were undone, and the next prompt takes their place. */
  isRewind?: boolean;
  model?: string;
  isFast?: boolean;
  /** The running total of the last `token_count`. */
  total?: number[];
  hasUsageRecords?: boolean;
  /** Searches since the last count of tokens. */
  webSearches?: number;
  promptTokens?: number;
  /** The plan last proposed. */
  plan?: string;
  lastCall?: {readonly callId: string; readonly name: string};
  calls: Record<string, OpenCall>;
  /** The calls that answered "still running", by task id. */
  tasks: Record<string, string>;
  /** The start of each subagent's task, by its id. */
  agents: Record<string, string>;
  scripts: OpenScript[];
  endedScripts?: EndedScript[];
  /** The script that was last started or waited for. */
  lastScriptId?: string;
};

export const newMemory = (): Memory => ({hasEvents: true, calls: {}, tasks: {}, agents: {}, scripts: []});

/** Ids come from the log, so none may reach an object's prototype. */
export const keyOf = (id: string): string => `#${id}`;

/** An id that is the same in every copy of the rollout, and in no other thread. The end of a UUID is random. */
export const recordId = ({thread = ''}: Memory, own: string): string => `${thread.slice(-12)}:${own}`;

/** The last digits of a time. A small integer becomes text several times sooner than the whole does. */
export const shortTime = (at: number): number => (at % 1e9) | 0;
