export type Edit = {readonly before: string; readonly after: string};

export type FileChange = {
  /** As the call gave it: absolute, or relative to the project. */
  readonly path: string;
  /** `write` gives the whole content, of a new file or over an old one. */
  readonly operation: 'edit' | 'write' | 'delete';
  readonly edits: readonly Edit[];
  readonly movedTo?: string;
};

/** Part of a unified diff. Each line opens with `+`, `-` or a space. */
export type Hunk = {readonly oldStart: number; readonly newStart: number; readonly lines: readonly string[]};

export type TodoStatus = 'pending' | 'in_progress' | 'completed' | 'deleted';
export type Todo = {readonly text: string; readonly status: TodoStatus};
export type Option = {readonly label: string; readonly description?: string};
export type Question = {readonly text: string; readonly options: readonly Option[]};

type Facts = {
  shell: {
    command: string;
    description?: string;
    language?: 'powershell';
    isBackground?: boolean;
    /** The skill whose instructions the command reads. */
    skill?: string;
  };
  /** Code that makes calls of its own, which are the children of its row. */
  script: {code: string; language: string; summary?: string};
  read: {path: string; firstLine?: number; lineCount?: number};
  edit: {changes: readonly FileChange[]; isEverywhere?: boolean};
  /** A search of files. A plain listing of a folder has no pattern. */
  search: {pattern?: string; path?: string; filter?: string; lists?: 'files' | 'lines'};
  web: {url?: string; query?: string; prompt?: string};
  agent: {prompt: string; description?: string; agentType?: string; isBackground?: boolean};
  /** A script that starts many subagents. */
  workflow: {name?: string};
  skill: {skill: string; args?: string};
  mcp: {server: string; tool: string};
  /** `set` replaces the list with `todos`. The others are about one item; the id of an added one is in the result. */
  todo: {
    operation: 'set' | 'add' | 'update' | 'read';
    todos?: readonly Todo[];
    id?: string;
    text?: string;
    status?: TodoStatus;
  };
  /** `propose` asks the user to approve a plan. */
  plan: {operation: 'start' | 'propose'; text?: string; path?: string};
  question: {questions: readonly Question[]};
  monitor: {command: string; description?: string; isPersistent?: boolean};
  /** Done to a background command, monitor or subagent. */
  task: {operation: 'read' | 'stop'; taskId: string};
  /** Sent to another agent. */
  message: {to?: string; summary?: string; text: string};
  /** Without a `subject`, the row shows the tool's name and its input fields. */
  other: {label?: string; subject?: string};
};

export type ActionKind = keyof Facts;

/** What a tool call does, in terms that are the same for every client. */
export type Action<Kind extends ActionKind = ActionKind> = {
  [Name in Kind]: Readonly<Facts[Name]> & {
    readonly kind: Name;
    /** The input fields that hold the command, the edits or the long text. The detail page does not list them again. */
    readonly mainFields?: readonly string[];
  };
}[Kind];

export type Commit = {readonly sha: string; readonly subject?: string; readonly branch?: string};

export const changesOf = (action: Action): readonly FileChange[] => (action.kind === 'edit' ? action.changes : []);

export const commandOf = (action: Action): string | undefined =>
  action.kind === 'shell' || action.kind === 'monitor' ? action.command : undefined;
