import {type FileChange} from '../../formats/action.js';
import {type Row, type ToolCall} from '../../session/model.js';

/** `what` names the text in a message such as "Copied the command". */
export type Copied = {readonly what: string; readonly text: string};

export const copied = (what: string, text: string | undefined): Copied | undefined => (text ? {what, text} : undefined);

const newText = (changes: readonly FileChange[]): string =>
  changes.flatMap(({edits}) => edits.map(({after}) => after)).join('\n');

/** A reading tool puts each line's number before it. */
function fileContent(output: string): string {
  const lines = output.split('\n').flatMap((line) => /^ *\d+(?:\t|→)(.*)/s.exec(line)?.[1] ?? []);
  return lines.length > 0 ? lines.join('\n') : output;
}

function callText({action, input, result}: ToolCall): Copied | undefined {
  switch (action.kind) {
    case 'shell':
    case 'monitor':
      return copied('command', action.command);
    case 'script':
      return copied('script', action.code);
    case 'read':
      return result?.isError === false
        ? copied("file's content", fileContent(result.text))
        : copied('path', action.path);
    case 'edit':
      return copied(action.changes[0]?.operation === 'write' ? "file's content" : 'new text', newText(action.changes));
    case 'search':
      return copied('pattern', action.pattern) ?? copied('path', action.path);
    case 'web':
      return copied('address', action.url) ?? copied('query', action.query);
    case 'agent':
      return copied('task', action.prompt);
    case 'plan':
      return copied('plan', result?.plan ?? action.text);
    case 'message':
      return copied('message', action.text);
    default:
      return copied('input', JSON.stringify(input, undefined, 2));
  }
}

/** The one thing in a row that is worth pasting elsewhere. A command comes alone, so that a shell can run it. */
export function mainTextOf(row: Row): Copied | undefined {
  if (row.kind === 'tool') return callText(row.call);
  if (row.kind === 'hook') return copied('command', row.run.command) ?? copied('text', row.text);
  return copied(row.kind === 'prompt' || row.kind === 'reply' ? row.kind : 'text', row.text);
}

/** What a call or a hook gave back. */
export function outputTextOf(row: Row): Copied | undefined {
  if (row.kind === 'hook')
    return copied('output', [row.run.stdout, row.run.stderr].filter(Boolean).join('\n') || row.text);
  const result = row.kind === 'tool' ? row.call.result : undefined;
  return copied('report', result?.report?.text) ?? copied('output', result?.text);
}
