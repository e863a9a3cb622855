import {sumOf} from '../../base/collections.js';
import {type JsonObject} from '../../base/files/json.js';
import {projectPath} from '../../base/project-path.js';
import {formatBytes, plural} from '../../base/text/format.js';
import {aside, phrase, type Phrase} from '../../base/text/phrase.js';
import {commandOf, type Action, type ActionKind} from '../../formats/action.js';
import {type Session, type ToolCall} from '../../session/model.js';
import {lineCountsOf, sizeOfChange, sumCounts, type LineCounts} from './edits.js';
import {starterOf, subagentNamed, todoTextOf} from './links.js';

/** A short label, then what the row is about. */
export type Wording = readonly [label: string, ...phrases: Phrase[]];

type Describer<Kind extends ActionKind> = (action: Action<Kind>, call: ToolCall, session: Session) => Wording;

const SHOWN_FIELDS = 8;
const SHOWN_FILES = 3;
const LONGEST_LABEL = 10;
const EDIT_LABELS = {edit: 'Edit', write: 'Write', delete: 'Delete'} as const;

/** The tool's own name where it fits the label's column. */
const labelOf = ({name}: ToolCall, otherwise: string): string => (name.length <= LONGEST_LABEL ? name : otherwise);

export const countPhrases = ({added, removed}: LineCounts): Phrase[] => [
  phrase(added > 0 && `+${added}`, 'good'),
  phrase(removed > 0 && `-${removed}`, 'bad'),
];

/** The start of a command, without the project's path, which would fill the row and say nothing. */
function shortCommand(whole: string, {project}: Session): string {
  const command = whole.slice(0, 1000);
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

const read: Describer<'read'> = ({path, firstLine, lineCount}, _, {project}) => {
  const first = firstLine ?? 1;
  const range = lineCount ? `lines ${first}–${first + lineCount - 1}` : firstLine !== undefined && `from line ${first}`;
  return ['Read', phrase(projectPath(path, project)), aside(range)];
};

const edit: Describer<'edit'> = ({changes, isEverywhere}, call, {project}) => {
  const counts = lineCountsOf(call);
  const names = changes
    .slice(0, SHOWN_FILES)
    .map(({path, movedTo}) => [path, movedTo].flatMap((name) => (name ? projectPath(name, project) : [])).join(' → '));
  return [
    EDIT_LABELS[changes.length === 1 ? changes[0]!.operation : 'edit'],
    phrase(names.join(', ')),
    aside(changes.length > SHOWN_FILES && `and ${plural(changes.length - SHOWN_FILES, 'more file')}`),
    ...(counts.includes(undefined)
      ? [aside(formatBytes(sumOf(changes, sizeOfChange)))]
      : countPhrases(sumCounts(counts))),
    aside(isEverywhere && 'everywhere'),
  ];
};

const search: Describer<'search'> = ({pattern, path, filter}, call, {project}) => {
  const folder = projectPath(path ?? '.', project);
  if (pattern === undefined) return ['List', phrase(path && folder)];
  return [labelOf(call, 'Search'), phrase(pattern), aside(folder !== '.' && `in ${folder}`), aside(filter)];
};

const todo: Describer<'todo'> = ({operation, todos = [], id, text, status}, call, session) => {
  if (operation === 'add') return ['Todos', aside('add'), phrase(text)];
  if (id !== undefined) {
    const state = phrase(status?.replace('_', ' '), status === 'completed' ? 'good' : 'muted');
    return ['Todos', aside(`#${id}`), state, phrase(text ?? todoTextOf(session, call))];
  }
  if (operation !== 'set') return ['Todos', aside('list')];
  const open = todos.filter((item) => item.status !== 'completed');
  const current = open.find((item) => item.status === 'in_progress') ?? open[0];
  return ['Todos', aside(`${todos.length - open.length}/${todos.length} done`), phrase(current?.text)];
};

const plan: Describer<'plan'> = ({operation, text}, {result}) => {
  const heading = /^[\s#]*(?:Plan: )?(.*)/.exec((result?.plan ?? text ?? '').slice(0, 500))![1];
  return ['Plan', operation === 'start' ? aside('start planning') : phrase(heading || 'ready for approval')];
};

const task: Describer<'task'> = ({operation, taskId}, _, session) => {
  const starter = starterOf(session, taskId)?.action;
  const what =
    starter?.kind === 'script'
      ? starter.summary
      : starter && (('description' in starter && starter.description) || commandOf(starter));
  return [
    starter?.kind === 'monitor' ? 'Monitor' : 'Task',
    aside(operation === 'read' ? 'check on:' : 'stop:'),
    phrase(what || taskId),
  ];
};

const describers: {readonly [Kind in ActionKind]: Describer<Kind>} = {
  shell: ({command, description}, call, session) => [
    labelOf(call, 'shell'),
    phrase(shortCommand(command, session)),
    aside(description && `# ${description}`),
  ],
  script: ({code, summary}, call) => [labelOf(call, 'script'), phrase(summary ?? code)],
  read,
  edit,
  search,
  web: ({url, query, prompt}) =>
    query === undefined ? ['Fetch', phrase(url), aside(prompt)] : ['Search', phrase(query)],
  agent: ({agentType, description, prompt}, {agentIds}, session) => {
    const type = subagentNamed(session, agentIds[0])?.type ?? agentType;
    return ['Agent', phrase(type && `${type}:`, 'agent'), phrase(description ?? prompt)];
  },
  workflow: ({name}) => (name ? ['Workflow', phrase(name)] : ['Workflow']),
  skill: ({skill, args}) => ['Skill', phrase(skill), aside(args)],
  mcp: ({server, tool}, {input}) => ['MCP', phrase(`${server}·${tool}`), ...fieldPhrases(input)],
  todo,
  plan,
  question: ({questions: [first, ...others]}, {result}) => [
    'Ask',
    phrase(first?.text),
    phrase(result?.answer && `→ ${result.answer}`, 'good'),
    aside(others.length > 0 && `and ${others.length} more`),
  ],
  monitor: ({command, description, isPersistent}, _, session) => [
    'Monitor',
    aside(isPersistent ? 'start, persistent:' : 'start:'),
    phrase(description),
    phrase(shortCommand(command, session), description ? 'muted' : undefined),
  ],
  task,
  message: ({to, summary, text}) => ['Send', phrase(`to ${to ?? 'all'}:`, 'agent'), phrase(summary ?? text)],
  other: ({label, subject}, {name}) => (subject ? [label ?? name, phrase(subject)] : [label ?? name]),
};

export function toolWording(call: ToolCall, session: Session): Wording {
  const [label, ...phrases] = (describers[call.action.kind] as Describer<ActionKind>)(call.action, call, session);
  // A call that was refused for its input may have none of the fields that its tool takes.
  const isBlank =
    phrases.length === 0 || (call.result?.refusal === 'invalid' && phrases.every(({text, tone}) => !text || tone));
  return [label, ...(isBlank ? fieldPhrases(call.input) : phrases)];
}
