import {type JsonObject} from '../../base/files/json.js';
import {formatDuration} from '../../base/text/format.js';
import {type Action, type Edit, type FileChange, type Question, type TodoStatus} from '../action.js';
import {field, objectsIn, optional} from '../input-fields.js';

type Reader = (input: JsonObject) => Action;

const COMMAND_FIELDS = ['command'];
const EDIT_FIELDS = ['old_string', 'new_string', 'edits', 'content', 'new_source', 'replace_all'];
const TODO_STATUSES: readonly TodoStatus[] = ['pending', 'in_progress', 'completed', 'deleted'];

const pathOf = (input: JsonObject): string => field(input, 'file_path', 'notebook_path', 'path');
const statusOf = (input: JsonObject): TodoStatus | undefined => TODO_STATUSES.find((it) => it === input['status']);

const shell = (input: JsonObject): Action<'shell'> => ({
  kind: 'shell',
  command: field(input, 'command'),
  description: optional(input, 'description'),
  isBackground: input['run_in_background'] === true,
  mainFields: COMMAND_FIELDS,
});

const replacement = (input: JsonObject): Edit => ({
  before: field(input, 'old_string'),
  after: field(input, 'new_string'),
});

const editing = (input: JsonObject, operation: FileChange['operation'], edits: Edit[]): Action => ({
  kind: 'edit',
  changes: pathOf(input) ? [{path: pathOf(input), operation, edits}] : [],
  isEverywhere: input['replace_all'] === true,
  mainFields: EDIT_FIELDS,
});

const search = (input: JsonObject, lists?: 'files' | 'lines'): Action => ({
  kind: 'search',
  pattern: optional(input, 'pattern'),
  path: pathOf(input) || undefined,
  filter: optional(input, 'glob', 'type'),
  lists,
});

const agent: Reader = (input) => ({
  kind: 'agent',
  prompt: field(input, 'prompt'),
  description: optional(input, 'description'),
  agentType: optional(input, 'subagent_type'),
  isBackground: input['run_in_background'] === true,
  mainFields: ['prompt'],
});

const skill: Reader = (input) => {
  const [name = '', ...words] = field(input, 'skill', 'command').trim().replace(/^\//, '').split(' ');
  return {kind: 'skill', skill: name, args: optional(input, 'args') ?? (words.join(' ') || undefined)};
};

const question = (input: JsonObject): Question => ({
  text: field(input, 'question'),
  options: objectsIn(input, 'options').map((option) => ({
    label: field(option, 'label'),
    description: optional(option, 'description'),
  })),
});

const onTask =
  (operation: 'read' | 'stop'): Reader =>
  (input) => ({kind: 'task', operation, taskId: field(input, 'task_id', 'shell_id', 'bash_id', 'agentId')});

const readers = new Map<string, Reader>(
  Object.entries({
    Bash: shell,
    PowerShell: (input) => ({...shell(input), language: 'powershell'}),
    Read: (input) => ({
      kind: 'read',
      path: pathOf(input),
      firstLine: Number(field(input, 'offset')) || undefined,
      lineCount: Number(field(input, 'limit')) || undefined,
    }),
    Edit: (input) => editing(input, 'edit', [replacement(input)]),
    MultiEdit: (input) => editing(input, 'edit', objectsIn(input, 'edits').map(replacement)),
    NotebookEdit: (input) => editing(input, 'edit', [{before: '', after: field(input, 'new_source')}]),
    Write: (input) => editing(input, 'write', [{before: '', after: field(input, 'content')}]),
    Grep: (input) => search(input, input['output_mode'] === 'content' ? 'lines' : undefined),
    Glob: (input) => search(input, 'files'),
    LS: (input) => search(input),
    WebFetch: (input) => ({kind: 'web', url: optional(input, 'url'), prompt: optional(input, 'prompt')}),
    WebSearch: (input) => ({kind: 'web', query: field(input, 'query')}),
    Agent: agent,
    Task: agent,
    Workflow: (input) => ({kind: 'workflow', name: optional(input, 'name', 'description', 'scriptPath')}),
    Skill: skill,
    SlashCommand: skill,
    TodoWrite: (input) => ({
      kind: 'todo',
      operation: 'set',
      todos: objectsIn(input, 'todos').map((it) => ({text: field(it, 'content'), status: statusOf(it) ?? 'pending'})),
      mainFields: ['todos'],
    }),
    TaskCreate: (input) => ({kind: 'todo', operation: 'add', text: field(input, 'subject', 'description')}),
    TaskUpdate: (input) => ({
      kind: 'todo',
      operation: 'update',
      id: field(input, 'taskId'),
      text: optional(input, 'subject'),
      status: statusOf(input),
    }),
    TaskGet: (input) => ({kind: 'todo', operation: 'read', id: field(input, 'taskId')}),
    TaskList: () => ({kind: 'todo', operation: 'read'}),
    EnterPlanMode: () => ({kind: 'plan', operation: 'start'}),
    ExitPlanMode: (input) => ({
      kind: 'plan',
      operation: 'propose',
      text: optional(input, 'plan'),
      path: optional(input, 'planFilePath'),
      mainFields: ['plan'],
    }),
    AskUserQuestion: (input) => ({
      kind: 'question',
      questions: ('question' in input ? [input] : objectsIn(input, 'questions')).map(question),
      mainFields: ['questions'],
    }),
    Monitor: (input) => ({
      kind: 'monitor',
      command: field(input, 'command'),
      description: optional(input, 'description'),
      isPersistent: input['persistent'] === true,
      mainFields: COMMAND_FIELDS,
    }),
    TaskOutput: onTask('read'),
    BashOutput: onTask('read'),
    TaskStop: onTask('stop'),
    KillShell: onTask('stop'),
    KillBash: onTask('stop'),
    SendMessage: (input) => ({
      kind: 'message',
      to: optional(input, 'to', 'recipient'),
      summary: optional(input, 'summary', 'type'),
      text: field(input, 'message', 'content'),
      mainFields: ['message', 'content'],
    }),
    ToolSearch: (input) => ({
      kind: 'other',
      label: 'Tools',
      subject: field(input, 'query').replace(/^select:/, 'load '),
    }),
    ScheduleWakeup: (input) => ({
      kind: 'other',
      label: 'Wake',
      subject: `in ${formatDuration(Number(field(input, 'delaySeconds')) * 1000 || 0)}: ${field(input, 'reason', 'prompt')}`,
    }),
  } satisfies Record<string, Reader>),
);

/** What a call to one of Claude Code's tools does. Hook events use the same tool names and input. */
export function actionOf(name: string, input: JsonObject): Action {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  return server && tool ? {kind: 'mcp', server, tool} : (readers.get(name)?.(input) ?? {kind: 'other'});
}
