import {type JsonObject} from '../../base/files/json.js';
import {projectPath} from '../../base/project-path.js';
import {formatBytes, formatDuration} from '../../base/text/format.js';
import {aside, phrase, type Phrase} from '../../base/text/phrase.js';
import {type Session, type ToolCall} from '../../session/model.js';
import {lineCountsOf, sizeOfEdits, type LineCounts} from './edits.js';
import {field, fileOf, objectsIn} from './fields.js';
import {starterOf, subagentNamed, subjectOf} from './links.js';

/** A short label, then what the row is about. */
export type Wording = readonly [label: string, ...phrases: Phrase[]];

type Describer = (input: JsonObject, call: ToolCall, session: Session) => Wording;

const SHOWN_FIELDS = 8;

const pathIn = (input: JsonObject, {project}: Session): string => projectPath(fileOf(input), project);
const scopeOf = (input: JsonObject, session: Session): Phrase =>
  aside(!['', '.'].includes(pathIn(input, session)) && `in ${pathIn(input, session)}`);

export const countPhrases = ({added, removed}: LineCounts): Phrase[] => [
  phrase(added > 0 && `+${added}`, 'good'),
  phrase(removed > 0 && `-${removed}`, 'bad'),
];

/** The start of a command, without the project's path, which would fill the row and say nothing. */
function commandIn(input: JsonObject, {project}: Session): string {
  const command = field(input, 'command').slice(0, 1000);
  const step = /^cd (["']?)([^\n&;"']+?)\1 ?(?:&&|;|\n)/.exec(command);
  const rest = step && projectPath(step[2]!, project) === '.' ? command.slice(step[0].length) : command;
  return project ? rest.replaceAll(` ${project}/`, ' ./') : rest;
}

function fieldPhrases(input: JsonObject): Phrase[] {
  const shown = Object.entries(input).slice(0, SHOWN_FIELDS);
  return shown.flatMap(([key, value]) => {
    const text = Array.isArray(value) ? `[${value.length}]` : value instanceof Object ? '{…}' : String(value);
    return [aside(`${key}:`), phrase(text)];
  });
}

const shell: Describer = (input, {name}, session) => [
  name,
  phrase(commandIn(input, session)),
  aside(field(input, 'description') && `# ${field(input, 'description')}`),
];

const read: Describer = (input, _, session) => {
  const [first, count] = [Number(field(input, 'offset')), Number(field(input, 'limit'))];
  const range = count ? `lines ${first || 1}–${(first || 1) + count - 1}` : first > 0 && `from line ${first}`;
  return ['Read', phrase(pathIn(input, session)), aside(range)];
};

const edit: Describer = (input, call, session) => {
  const counts = lineCountsOf(call);
  return [
    call.name === 'Write' ? 'Write' : 'Edit',
    phrase(pathIn(input, session)),
    ...(counts ? countPhrases(counts) : [aside(formatBytes(sizeOfEdits(call)))]),
    aside(input['replace_all'] === true && 'everywhere'),
  ];
};

const find: Describer = (input, {name}, session) => [
  name,
  phrase(field(input, 'pattern')),
  scopeOf(input, session),
  aside(field(input, 'glob', 'type')),
];

const todos: Describer = (input) => {
  const all = objectsIn(input, 'todos');
  const open = all.filter(({status}) => status !== 'completed');
  const current = open.find(({status}) => status === 'in_progress') ?? open[0];
  return ['Todos', aside(`${all.length - open.length}/${all.length} done`), phrase(field(current ?? {}, 'content'))];
};

const task: Describer = (input, call, session) => [
  'Todos',
  aside(`#${field(input, 'taskId')}`),
  phrase(field(input, 'status').replace('_', ' '), input['status'] === 'completed' ? 'good' : 'muted'),
  phrase(field(input, 'subject') || subjectOf(session, call)),
];

const question: Describer = (input, {result}) => {
  const [first = input, ...others] = objectsIn(input, 'questions');
  const answer = /"="([^"]*)"/.exec(result?.text.slice(0, 2000) ?? '')?.[1];
  return [
    'Ask',
    phrase(field(first, 'question')),
    phrase(answer && `→ ${answer}`, 'good'),
    aside(others.length > 0 && `and ${others.length} more`),
  ];
};

const plan: Describer = (input) => [
  'Plan',
  phrase(/^[\s#]*(?:Plan: )?(.*)/.exec(field(input, 'plan').slice(0, 500))![1] || 'ready for approval'),
];

const agent: Describer = (input, {agentIds}, session) => {
  const type = subagentNamed(session, agentIds[0])?.type ?? field(input, 'subagent_type');
  return ['Agent', phrase(type && `${type}:`, 'agent'), phrase(field(input, 'description', 'prompt'))];
};

const monitor: Describer = (input, _, session) => [
  'Monitor',
  aside(input['persistent'] === true ? 'start, persistent:' : 'start:'),
  phrase(field(input, 'description')),
  phrase(commandIn(input, session), field(input, 'description') ? 'muted' : undefined),
];

const onTask =
  (verb: string): Describer =>
  (input, _, session) => {
    const id = field(input, 'task_id', 'shell_id', 'bash_id');
    const starter = starterOf(session, id);
    const what = field(starter?.input ?? {}, 'description', 'command');
    return [starter?.name === 'Monitor' ? 'Monitor' : 'Task', aside(`${verb}:`), phrase(what || id)];
  };

const message: Describer = (input) => [
  'Send',
  phrase(`to ${field(input, 'to', 'recipient') || 'all'}:`, 'agent'),
  phrase(field(input, 'summary', 'message', 'content', 'type')),
];

const wakeUp: Describer = (input) => [
  'Wake',
  aside(`in ${formatDuration(Number(field(input, 'delaySeconds')) * 1000 || 0)}:`),
  phrase(field(input, 'reason', 'prompt')),
];

const describers = new Map<string, Describer>(
  Object.entries({
    Bash: shell,
    PowerShell: shell,
    Read: read,
    Edit: edit,
    MultiEdit: edit,
    NotebookEdit: edit,
    Write: edit,
    Grep: find,
    Glob: find,
    LS: (input, _, session) => ['List', phrase(pathIn(input, session))],
    TodoWrite: todos,
    TaskCreate: (input) => ['Todos', aside('add'), phrase(field(input, 'subject', 'description'))],
    TaskUpdate: task,
    TaskGet: task,
    TaskList: () => ['Todos', aside('list')],
    AskUserQuestion: question,
    EnterPlanMode: () => ['Plan', aside('start planning')],
    ExitPlanMode: plan,
    WebFetch: (input) => ['Fetch', phrase(field(input, 'url')), aside(field(input, 'prompt'))],
    WebSearch: (input) => ['Search', phrase(field(input, 'query'))],
    ToolSearch: (input) => ['Tools', phrase(field(input, 'query').replace(/^select:/, 'load '))],
    Skill: (input) => ['Skill', phrase(field(input, 'skill', 'command')), aside(field(input, 'args'))],
    Agent: agent,
    Task: agent,
    Monitor: monitor,
    TaskOutput: onTask('read'),
    BashOutput: onTask('read'),
    TaskStop: onTask('stop'),
    KillShell: onTask('stop'),
    KillBash: onTask('stop'),
    SendMessage: message,
    ScheduleWakeup: wakeUp,
  } satisfies Record<string, Describer>),
);

export function toolWording(call: ToolCall, session: Session): Wording {
  const {name, input} = call;
  const [prefix, server, ...tool] = name.split('__');
  if (prefix === 'mcp' && tool.length > 0)
    return ['MCP', phrase(`${server}·${tool.join('__')}`), ...fieldPhrases(input)];
  const [label, ...phrases] = describers.get(name)?.(input, call, session) ?? [name];
  // A call that was refused for its input may have none of the fields that its tool takes.
  const isBlank =
    phrases.length === 0 || (call.result?.refusal === 'invalid' && phrases.every(({text, tone}) => !text || tone));
  return [label, ...(isBlank ? fieldPhrases(input) : phrases)];
}
