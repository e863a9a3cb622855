import {type JsonObject} from '../../base/files/json.js';
import {type Action, type TodoStatus} from '../action.js';
import {field, objectsIn, optional} from '../input-fields.js';
import {blockTexts, contentText} from './content.js';
import {changesInPatch} from './patch.js';
import {summaryOf} from './script.js';

const SHELL = /(?:^|[\\/])(?:(?:ba|z|da|k)?sh|pwsh|powershell|cmd)(?:\.exe)?$/i;
const READS_SKILL = /^(?:cat|sed|head|nl|type|Get-Content) [^\n|;&]*?([\w.-]+)[\\/]+SKILL\.md/;
/** Messages between agents are often stored encrypted. */
const isReadable = (text: string): boolean => !/^gAAAA[\w=-]+$/.test(text);

/** A command line from Codex's list of words, without the shell that runs it. */
export function commandLine(command: unknown): string {
  const words = blockTexts(command);
  if (words.length > 2 && SHELL.test(words[0]!) && /^[-/](?:l?c|Command)$/i.test(words.at(-2)!)) return words.at(-1)!;
  if (words.length === 1) return words[0]!;
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

const patchAction = (patch: string): Action => ({
  kind: 'edit',
  changes: changesInPatch(patch),
  mainFields: ['input', 'patch', 'command', 'cmd'],
});

function shellAction(command: string, description?: string): Action {
  // Older models pass a patch to the shell, which Codex intercepts.
  if (/^(?:cd \S+ && )?apply_?patch\s/.test(command) && command.includes('*** Begin Patch'))
    return patchAction(command);
  const skill = READS_SKILL.exec(command.slice(0, 1000))?.[1];
  return {kind: 'shell', command, description, skill, mainFields: ['command', 'cmd']};
}

function shell(input: JsonObject): Action {
  const [program, patch] = blockTexts(input['command']);
  if (program === 'apply_patch' && patch) return patchAction(patch);
  return shellAction(commandLine(input['cmd'] ?? input['command']), optional(input, 'justification'));
}

function webAction(action: JsonObject): Action {
  const url = optional(action, 'url');
  const query = optional(action, 'query') ?? blockTexts(action['queries'])[0] ?? '';
  if (url) return {kind: 'web', url, prompt: optional(action, 'pattern')};
  return query ? {kind: 'web', query} : {kind: 'other', label: 'Search', subject: '(not logged)'};
}

function messageOf(input: JsonObject): string {
  const text = optional(input, 'message') ?? contentText(input['items']);
  return isReadable(text) ? text : '(encrypted)';
}

/** Agents are addressed by paths, of which the main thread's is `/root`. */
export const agentName = (address: string): string => (address === '/root' ? 'main' : address.replace(/^\/root\//, ''));

const message = (input: JsonObject): Action => ({
  kind: 'message',
  to: agentName(field(input, 'target', 'id')) || undefined,
  text: messageOf(input),
  mainFields: ['message'],
});

const aboutAgents = (subject: string) => (): Action => ({kind: 'other', label: 'Agents', subject});

const ACTIONS = new Map<string, (input: JsonObject) => Action>([
  ['shell', shell],
  ['local_shell', shell],
  ['container.exec', shell],
  ['shell_command', shell],
  ['exec_command', shell],
  ['write_stdin', (input) => ({kind: 'task', operation: 'read', taskId: `process ${field(input, 'session_id')}`})],
  ['apply_patch', (input) => patchAction(field(input, 'input', 'patch', 'command'))],
  [
    'exec',
    (input) => {
      const code = field(input, 'input');
      return {kind: 'script', code, language: 'javascript', summary: summaryOf(code), mainFields: ['input']};
    },
  ],
  [
    'wait',
    (input) =>
      'cell_id' in input
        ? {kind: 'task', operation: input['terminate'] ? 'stop' : 'read', taskId: `script ${field(input, 'cell_id')}`}
        : aboutAgents('wait')(),
  ],
  [
    'update_plan',
    (input) => ({
      kind: 'todo',
      operation: 'set',
      todos: objectsIn(input, 'plan').map((step) => ({
        text: field(step, 'step'),
        status: (['in_progress', 'completed'].find((known) => known === step['status']) ?? 'pending') as TodoStatus,
      })),
      mainFields: ['plan'],
    }),
  ],
  [
    'spawn_agent',
    (input) => ({
      kind: 'agent',
      prompt: messageOf(input),
      description: optional(input, 'task_name'),
      agentType: optional(input, 'agent_type'),
      isBackground: true,
      mainFields: ['message'],
    }),
  ],
  ['send_input', message],
  ['send_message', message],
  ['followup_task', message],
  ['wait_agent', aboutAgents('wait')],
  ['list_agents', aboutAgents('list')],
  ['close_agent', (input) => aboutAgents(`close ${field(input, 'target', 'id')}`)()],
  ['resume_agent', (input) => aboutAgents(`resume ${field(input, 'target', 'id')}`)()],
  ['view_image', (input) => ({kind: 'read', path: field(input, 'path')})],
  ['read_file', (input) => ({kind: 'read', path: field(input, 'file_path', 'path')})],
  ['list_dir', (input) => ({kind: 'search', path: optional(input, 'dir_path', 'path')})],
  ['grep_files', (input) => ({kind: 'search', pattern: field(input, 'pattern'), path: optional(input, 'path')})],
  ['web_search', webAction],
  [
    'request_user_input',
    (input) => ({
      kind: 'question',
      questions: objectsIn(input, 'questions').map((question) => ({
        text: field(question, 'question'),
        options: objectsIn(question, 'options').map((option) => ({
          label: field(option, 'label'),
          description: optional(option, 'description'),
        })),
      })),
      mainFields: ['questions'],
    }),
  ],
]);

export function actionOf(name: string, input: JsonObject): Action | undefined {
  const [, server, tool] = /^mcp__(.+?)__(.+)/.exec(name) ?? [];
  return server && tool ? {kind: 'mcp', server, tool} : ACTIONS.get(name)?.(input);
}
