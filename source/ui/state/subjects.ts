import {commandOf} from '../../formats/action.js';
import {type Row, type Session, type ToolCall} from '../../session/model.js';
import {type Clip, type Subject} from './state.js';

/** The row's own texts, without its children's. */
export function textsOf(row: Row): string[] {
  const more =
    row.kind === 'tool'
      ? [row.call.result?.text]
      : row.kind === 'hook'
        ? [row.run.command, row.run.message, row.run.context, row.run.stdout, row.run.stderr]
        : [];
  return [...new Set([row.text, ...more])].filter((text): text is string => Boolean(text));
}

export const clip = (name: string, text: string | undefined): Clip | undefined => (text ? {name, text} : undefined);

const NUMBERED_LINE = /^ {0,6}\d{1,7}(?:[→\t]|$)(.*)$/gm;

/** A read gives each line behind its number, and may add remarks that are not part of the file. */
function fileContent({result}: ToolCall): string | undefined {
  if (!result || result.isError) return undefined;
  const lines = [...result.text.matchAll(NUMBERED_LINE)].map(([, line]) => line);
  return lines.length > 0 ? lines.join('\n') : result.text;
}

/** The one part of a call that is worth pasting elsewhere. */
function clipOfCall(call: ToolCall): Clip | undefined {
  const {action} = call;
  switch (action.kind) {
    case 'script':
      return clip('the script', action.code);
    case 'read':
      return clip("the file's content", fileContent(call)) ?? clip('the path', action.path);
    case 'edit': {
      const text = action.changes.flatMap(({edits}) => edits.map(({after}) => after)).join('\n');
      return clip(action.changes[0]?.operation === 'write' ? "the file's content" : 'the new text', text);
    }
    case 'search':
      return clip('the pattern', action.pattern);
    case 'web':
      return clip('the address', action.url) ?? clip('the query', action.query);
    case 'agent':
      return clip('the task', action.prompt);
    case 'plan':
      return clip('the plan', action.text);
    default:
      return clip('the command', commandOf(action));
  }
}

function clipsOf(row: Row): Pick<Subject, 'clip' | 'output'> {
  if (row.kind === 'tool') {
    const {result} = row.call;
    const output = clip(result?.spillPath ? 'only the start of the output' : 'the output', result?.text);
    return {clip: clipOfCall(row.call) ?? clip('the input', row.text), output};
  }
  if (row.kind !== 'hook') return {clip: clip('the text', row.text)};
  const {command, stdout, stderr, context, message} = row.run;
  const output = clip('the output', [stdout, stderr].filter(Boolean).join('\n') || context || message);
  return {clip: clip('the command', command) ?? output, output};
}

export const rowSubject = (session: Session, row: Row): Subject => ({
  ...clipsOf(row),
  sessionId: session.id,
  source: row.source,
});
