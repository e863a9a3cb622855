import {type Parts} from '../../analysis/reading/parts.js';
import {indented} from '../../analysis/reading/raw-lines.js';
import {parseObject, type JsonObject} from '../../base/files/json.js';
import {projectPath} from '../../base/project-path.js';
import {type Question, type Todo} from '../../formats/action.js';
import {type Session, type ToolCall} from '../../session/model.js';
import {span, type Tone} from '../line.js';
import {passage, remark, type Passage} from './blocks.js';
import {code, json, keyed, languageOf, numberedCode} from './code.js';
import {diffBlocks} from './diff-blocks.js';
import {markdown} from './markdown.js';
import {hang, plain, readable, wrap, type Draw} from './wrap.js';

type Layout = {
  readonly input?: Passage[];
  readonly output?: Draw;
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

const todoText = ({status, text}: Todo): string => `${TODO_MARKS.get(status) ?? '○'} ${text.replaceAll('\n', ' ')}`;

const questionText = ({text, options}: Question): string =>
  [text, ...options.map(({label, description}) => [`- **${label}**`, description].filter(Boolean).join(': '))].join(
    '\n',
  );

function layoutOf(call: ToolCall, {project}: Session): Layout {
  const {action, result} = call;
  switch (action.kind) {
    case 'shell':
      return {
        input: passage(action.command, code(action.language ?? 'bash'), {title: 'Command'}),
        output: plain(),
        brief: BRIEF_LINES,
      };
    case 'monitor':
      return {input: passage(action.command, code('bash'), {title: 'Command'})};
    case 'script':
      return {input: passage(action.code, code(action.language), {title: 'Script'}), brief: BRIEF_LINES};
    case 'read':
      return {output: numberedCode(languageOf(action.path))};
    case 'edit':
      return {input: action.changes.flatMap((change) => diffBlocks(call, change, projectPath(change.path, project)))};
    case 'todo':
      return {input: passage(action.todos?.map(todoText).join('\n'), checklist, {title: 'Task list', brief: 12})};
    case 'question': {
      const text = action.questions.map(questionText).join('\n\n');
      return {input: passage(text, markdown, {title: 'Questions', brief: Infinity}), brief: BRIEF_LINES};
    }
    case 'plan':
      return {
        input: passage(result?.plan ?? action.text, markdown, {title: 'Plan', brief: Infinity}),
        output: markdown,
      };
    case 'message':
      return {input: passage(action.text, markdown, {title: 'Message', brief: BRIEF_LINES})};
    case 'agent':
      return {input: passage(action.prompt, markdown, {title: 'Task'}), output: markdown, brief: BRIEF_LINES};
    case 'web':
      return action.url ? {output: markdown} : {brief: BRIEF_LINES};
    case 'search':
    case 'skill':
      return {};
    default:
      return {brief: BRIEF_LINES};
  }
}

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
  const text = spilled ?? (result.report?.text || result.text);
  const {exitCode} = result;
  if (result.isError && !exitCode) {
    const title = result.refusal ? `Not run: ${result.isRejected ? 'you rejected it' : result.refusal}` : 'Error';
    return passage(text || '(no message)', plain('bad'), {title, brief: BRIEF_LINES});
  }
  const title = call.action.kind === 'shell' ? `Output · ${exitCode ? `exit ${exitCode}` : 'no error'}` : 'Result';
  if (!text) return passage('(empty)', plain('muted'), {title});
  return passage(text, layout.output ?? jsonOrPlain, {title, brief: result.isReceipt ? 0 : (layout.brief ?? 0)});
}

/** A call's input and result, each drawn as suits its kind. `spilled` is the whole output, where a file holds it. */
export function callBlocks(call: ToolCall, session: Session, spilled?: Parts): Passage[] {
  const layout = layoutOf(call, session);
  const presented = layout.input ?? [];
  return [
    ...passage(inputText(call.input, presented.length > 0 ? call.action.mainFields : []), fields),
    ...remark(!call.isInTranscript && 'Known only from hook events: the transcript lacks this call.', 'warning'),
    ...presented,
    ...resultBlocks(call, layout, spilled),
  ];
}
