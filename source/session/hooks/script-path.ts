import {shellCommands} from '../../base/shell-commands.js';

const SCRIPT_FILE =
  /[^/.]\.(?:[cm]?[jt]s|[jt]sx|py|sh|bash|zsh|fish|ps1|cmd|bat|rb|pl|php|lua|go|exs?|jar|swift|vbs)$/i;
const INTERPRETER =
  /^(?:node|nodejs|bunx?|deno|tsx|ts-node|python[\d.]*w?|py|uvx?|poetry|pipenv|(?:ba|z|da|fi)?sh|pwsh|powershell|cmd|ruby|perl|php|lua|go|java|dotnet|osascript|elixir|swift|cscript|wsl|source|\.)$/i;
const PACKAGE_MANAGER = /^(?:p?npx|p?npm|yarn)(?:\.cmd)?$/;
const WRAPPER = /^(?:exec|env|nohup|command|timeout|time|nice|sudo|xargs|then|else|do|if|!|\{|call|\d+s?|-.*)$/;
const INLINE_CODE = /^(?:-(?!exec)[a-z]{0,4}c|-command|\/c)$/i;
const FLAG_WITH_VALUE =
  /^(?:-[rXW]|-[eux]*o|--(?:require|import|loader|with|python|project|directory|cwd|env-file|config))$/;
const POWERSHELL_FLAG_WITH_VALUE = /^-(?:ep|exec\w*|windowstyle|workingdirectory)$/i;

/** A script as the command spells it, with `/` separators and variables as `${NAME}`. */
export type ScriptPath = {readonly path: string; readonly isRelative: boolean};

const isRooted = (file: string): boolean => /^(?:[/~$]|[a-z]:)/i.test(file);
const programName = (word: string): string => word.slice(word.lastIndexOf('/') + 1).replace(/\.exe$/i, '');
const isInstalledTool = (word: string): boolean => /^\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\//.test(word);

function scriptArgument(program: string, words: string[], depth: number): string | undefined {
  const isShell = /sh$|^powershell$|^cmd$/i.test(program);
  for (const [index, word] of words.entries()) {
    if (isShell && INLINE_CODE.test(word)) return findScript(words.slice(index + 1).join(' '), depth + 1);
    if (!isShell && /^(?:-[cemp]|--eval|--print)$/.test(word)) return undefined;
    const isValue = [FLAG_WITH_VALUE, POWERSHELL_FLAG_WITH_VALUE].some((flag) => flag.test(words[index - 1] ?? ''));
    if (word.startsWith('-') || isValue || word === 'run') continue;
    if (INTERPRETER.test(programName(word))) return scriptArgument(programName(word), words.slice(index + 1), depth);
    return SCRIPT_FILE.test(word) || word.includes('/') ? word : undefined;
  }
  return undefined;
}

const MAX_SHELL_DEPTH = 4;

function findScript(command: string, depth = 0): string | undefined {
  let folder = '';
  for (const words of depth > MAX_SHELL_DEPTH ? [] : shellCommands(command)) {
    const start = words.findIndex((word) => !WRAPPER.test(programName(word)) && !/^\w+=/.test(word));
    const [first, ...rest] = words.slice(start < 0 ? words.length : start);
    if (first === undefined) continue;
    if (first === 'cd') folder = rest[0] ? `${rest[0].replace(/\/$/, '')}/` : '';
    const program = programName(first);
    let script: string | undefined;
    if (INTERPRETER.test(program)) script = scriptArgument(program, rest, depth);
    else if (PACKAGE_MANAGER.test(program))
      script = runByPackage(
        rest.filter((word) => !/^(?:exec|dlx)$/.test(word)),
        depth,
      );
    else if (SCRIPT_FILE.test(first) || (/\/[^/\s]+$/.test(first) && !isInstalledTool(first))) script = first;
    // Sourcing a virtual environment only prepares for the script that follows.
    if (script && !script.endsWith('/activate')) return isRooted(script) ? script : folder + script;
  }
  return undefined;
}

/** `npx tsx hook.ts` runs a script; `npx eslint a.js` runs a package. */
function runByPackage(words: string[], depth: number): string | undefined {
  const index = words.findIndex((word) => !word.startsWith('-'));
  const runner = words[index]?.replace(/(?<=.)@.*/, '') ?? '';
  return INTERPRETER.test(runner) ? scriptArgument(runner, words.slice(index + 1), depth) : undefined;
}

export function packageOf(command: string): string | undefined {
  for (const words of shellCommands(command)) {
    const index = words.findIndex((word) => /^npx(?:\.cmd)?$/.test(programName(word)));
    if (index >= 0) return words.slice(index + 1).find((word) => !word.startsWith('-'));
  }
  return undefined;
}

export function scriptPathOf(command: string): ScriptPath | undefined {
  const found = findScript(command);
  return found ? {path: found.replace(/(^|\/)(?:\.\/)+/g, '$1'), isRelative: !isRooted(found)} : undefined;
}

/** Commands that only check for, prepare or comment on the one that matters. */
const GUARD = /^(?:(?:if|then|else|!) )*(?:command -v|which|type|hash|test|\[\[?|exit|true|:|fi|echo|printf|cd)(?: |$)/;
const IS_WRAPPED = /^\S*sh -\w*c |\b(?:command -v|which) /;

function unwrapped(command: string, depth = 0): string[][] {
  return shellCommands(command).flatMap((words) => {
    const isShell = words[0]!.endsWith('sh') && INLINE_CODE.test(words[1] ?? '') && depth < MAX_SHELL_DEPTH;
    return isShell ? unwrapped(words[2] ?? '', depth + 1) : GUARD.test(words.join(' ')) ? [] : [words];
  });
}

/** The one command inside `sh -c` or behind a check that it is installed. Any other command is given back whole. */
export function coreCommand(command: string): string {
  const [words, ...others] = IS_WRAPPED.test(command) ? unwrapped(command) : [];
  const start = words && others.length === 0 ? words.findIndex((word) => !WRAPPER.test(word)) : -1;
  return start < 0 ? command : words!.slice(start).join(' ');
}
