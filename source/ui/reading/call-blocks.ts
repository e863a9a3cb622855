import {isEditor} from '../../analysis/reading/edits.js';
import {field, fileOf, objectsIn} from '../../analysis/reading/fields.js';
import {type Parts} from '../../analysis/reading/parts.js';
import {indented} from '../../analysis/reading/raw-lines.js';
import {exitCodeOf} from '../../analysis/reading/status.js';
import {parseObject, type JsonObject} from '../../base/files/json.js';
import {projectPath} from '../../base/project-path.js';
import {type Session, type ToolCall} from '../../session/model.js';
import {span, type Tone} from '../line.js';
import {passage, remark, type Passage} from './blocks.js';
import {code, json, keyed, languageOf, numberedCode} from './code.js';
import {diffBlocks} from './diff-blocks.js';
import {markdown} from './markdown.js';
import {hang, plain, readable, wrap, type Draw} from './wrap.js';

/** What only the files on disk can tell of a call. Reading mode does without. */
export type CallEvidence = {readonly details?: JsonObject; readonly spilled?: Parts};

type Layout = {
  /** The input fields that `input` presents. The others are listed as they are. */
  readonly covers?: readonly string[];
  readonly input?: (call: ToolCall, session: Session, details: JsonObject) => Passage[];
  readonly output?: (call: ToolCall) => Draw;
  /** How many lines of a good result reading mode shows. */
  readonly brief?: number;
};

const BRIEF_LINES = 4;
const TODO_MARKS = new Map([
  ['completed', '✓'],
  ['in_progress', '▸'],
]);
const TODO_TONES: Readonly<Record<string, Tone>> = {'✓': 'muted', '▸': 'accent'};

const checklist: Draw = (text, width) =>
  readable(text)
    .split('\n')
    .flatMap((line) => {
      const tone = TODO_TONES[line.charAt(0)];
      return hang(span(line.slice(0, 2), tone), width, (room) => wrap([span(line.slice(2), tone)], room));
    });

const todoText = (todo: JsonObject): string =>
  `${TODO_MARKS.get(field(todo, 'status')) ?? '○'} ${field(todo, 'content').replaceAll('\n', ' ')}`;

function questionText(question: JsonObject): string {
  const options = objectsIn(question, 'options').map((option) =>
    [`- **${field(option, 'label')}**`, field(option, 'description')].filter(Boolean).join(': '),
  );
  return [field(question, 'question'), ...options].join('\n');
}

const prose = (key: string, title: string, brief?: number): Layout => ({
  covers: [key],
  input: ({input}) => passage(field(input, key), markdown, {title, brief: brief ?? 0}),
});

const shell: Layout = {
  covers: ['command'],
  input: ({input, name}) =>
    passage(field(input, 'command'), code(name === 'PowerShell' ? 'powershell' : 'bash'), {title: 'Command'}),
  brief: BRIEF_LINES,
};

const editor: Layout = {
  covers: ['old_string', 'new_string', 'edits', 'content', 'new_source', 'replace_all'],
  input: (call, {project}, details) => diffBlocks(call, details, projectPath(fileOf(call.input), project)),
};

const agent: Layout = {...prose('prompt', 'Task'), output: () => markdown, brief: BRIEF_LINES};

const layouts = new Map<string, Layout>(
  Object.entries({
    Bash: shell,
    PowerShell: shell,
    Monitor: {...shell, brief: 0},
    Read: {output: ({input}) => numberedCode(languageOf(fileOf(input)))},
    Grep: {},
    Glob: {},
    Skill: {},
    ToolSearch: {},
    TaskCreate: {},
    TaskUpdate: {},
    TodoWrite: {
      covers: ['todos'],
      input: ({input}) =>
        passage(objectsIn(input, 'todos').map(todoText).join('\n'), checklist, {title: 'Task list', brief: 12}),
    },
    AskUserQuestion: {
      covers: ['questions'],
      input: ({input}) =>
        passage(objectsIn(input, 'questions').map(questionText).join('\n\n'), markdown, {
          title: 'Questions',
          brief: Infinity,
        }),
      brief: BRIEF_LINES,
    },
    ExitPlanMode: {...prose('plan', 'Plan', Infinity), output: () => markdown},
    SendMessage: prose('message', 'Message', BRIEF_LINES),
    WebFetch: {output: () => markdown},
    Agent: agent,
    Task: agent,
  } satisfies Record<string, Layout>),
);

const fields = keyed(/^[\w-]{1,40}: /, 'muted');

export function inputText(input: JsonObject, except: readonly string[] = []): string {
  const shown = Object.entries(input).filter(([key]) => !except.includes(key));
  const written = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value, undefined, 2));
  return shown.map(([key, value]) => `${key}: ${written(value)}`).join('\n');
}

/** Tools often answer with JSON on one line. */
export const jsonOrPlain: Draw = (text, width) => {
  const value = indented(parseObject(text));
  return value ? json(value, width) : plain()(text, width);
};

function resultBlocks(call: ToolCall, layout: Layout, spilled: Parts | undefined): Passage[] {
  const {result} = call;
  if (!result)
    return passage('None is in the log: the call is running, or was cut off.', plain('warning'), {title: 'Result'});
  const text = spilled ?? result.text;
  const exitCode = exitCodeOf(call);
  if (result.isError && !exitCode) {
    const title = result.refusal ? `Not run: ${result.refusal}` : 'Error';
    return passage(text || '(no message)', plain('bad'), {title, brief: BRIEF_LINES});
  }
  const title = layout === shell ? `Output · ${exitCode ? `exit ${exitCode}` : 'no error'}` : 'Result';
  if (!text) return passage('(empty)', plain('muted'), {title});
  const draw = layout.output?.(call) ?? (layout === shell ? plain() : jsonOrPlain);
  return passage(text, draw, {title, brief: result.status === 'async_launched' ? 0 : (layout.brief ?? 0)});
}

/** A call's input and result, each drawn as suits its tool. */
export function callBlocks(call: ToolCall, session: Session, {details = {}, spilled}: CallEvidence): Passage[] {
  const layout = isEditor(call) ? editor : (layouts.get(call.name) ?? {brief: BRIEF_LINES});
  const presented = layout.input?.(call, session, details) ?? [];
  return [
    ...passage(inputText(call.input, presented.length > 0 ? layout.covers : []), fields),
    ...remark(!call.isInTranscript && 'Known only from hook events: the transcript lacks this call.', 'warning'),
    ...presented,
    ...resultBlocks(call, layout, spilled),
  ];
}
