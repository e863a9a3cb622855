import {asString} from '../../base/files/json.js';
import {shellCommands} from '../../base/shell-commands.js';
import {type ToolCall} from '../../session/model.js';
import {OUTLINE_CHARACTERS} from '../../session/outline.js';
import {toolAliases} from './matcher.js';

type Call = Pick<ToolCall, 'name' | 'input'>;

/** `*` stands for any text. Written without a regex, which many stars would make backtrack. */
function fitsStars(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && position <= text.length - last.length;
}

function fitsCommand(pattern: string, command: string): boolean {
  const spelled = pattern.replace(/:\*$/, ' *');
  // Claude Code runs the hook when it cannot tell what a command would do.
  if (/\$\(|`/.test(command)) return true;
  return shellCommands(command).some((words) => {
    const text = words.slice(words.findIndex((word) => !/^\w+=/.test(word))).join(' ');
    return fitsStars(spelled, text) || `${text} *` === spelled;
  });
}

/** A path rule is relative to a folder that the log may not name, so it is tested against the path's end. */
function fitsPath(pattern: string, file: string): boolean {
  const tail = pattern.replace(/^(?:~|\.)?\/+/, '').replaceAll('**/', '*');
  return fitsStars(`*/${tail}`, `/${file.replaceAll('\\', '/')}`);
}

const fitsDomain = (pattern: string, url: string): boolean =>
  URL.canParse(url) && fitsStars(pattern, `domain:${new URL(url).hostname}`);

/** The input field that a rule's specifier is about, and how it is tested. */
const SPECIFIERS: ReadonlyArray<readonly [string, (pattern: string, value: string) => boolean]> = [
  ['command', fitsCommand],
  ['file_path', fitsPath],
  ['notebook_path', fitsPath],
  ['path', fitsPath],
  ['url', fitsDomain],
  ['skill', fitsStars],
  ['subagent_type', fitsStars],
];

/** Whether a handler's `if`, a permission rule such as `Bash(git *)`, lets it run for a call. */
export function meetsCondition(rule: string, {name, input}: Call): boolean {
  const [, tool, specifier] = /^([^()]+)(?:\((.*)\))?$/s.exec(rule.trim()) ?? [];
  if (tool === undefined) return true;
  if (!toolAliases(name).some((alias) => fitsStars(tool, alias) || alias.startsWith(`${tool}__`))) return false;
  if (!specifier || specifier === '*') return true;
  const [field, fits] = SPECIFIERS.find(([key]) => asString(input[key]) !== undefined) ?? [];
  return fits?.(specifier, (input[field!] as string).slice(0, OUTLINE_CHARACTERS.input)) ?? false;
}
