import {createHash} from 'node:crypto';
import {parse} from 'shell-quote';
import {getOrAdd} from './collections.js';

const SCRIPT_FILE =
  /[^/.]\.(?:[cm]?[jt]s|[jt]sx|py|sh|bash|zsh|fish|ps1|cmd|bat|rb|pl|php|lua|go|exs?|jar|swift|vbs)$/i;
const INTERPRETER =
  /^(?:node|nodejs|bunx?|deno|tsx|ts-node|python[\d.]*w?|py|uvx?|poetry|pipenv|(?:ba|z|da|fi)?sh|pwsh|powershell|cmd|ruby|perl|php|lua|go|java|elixir|swift|cscript|wsl|source|\.)$/;
const WRAPPER = /^(?:exec|env|nohup|command|timeout|time|nice|sudo|then|else|do|if|!|\{|call|\d+s?|\w+=.*)$/;
const INLINE_CODE = /^(?:-[a-z]*c|-command|\/c)$/i;
const FLAG_WITH_VALUE =
  /^(?:-r|--require|--import|--loader|--with|--python|--project|--directory|-executionpolicy|-X|-W)$/i;
const PROJECT_VARIABLE = /^\$\{CLAUDE_PROJECT_DIR\}\//;
const PLUGIN_VARIABLE = /^\$\{CLAUDE_PLUGIN_ROOT\}\//;

/** A script as the command spells it, with `/` separators and variables as `${NAME}`. */
export type ScriptPath = {readonly path: string; readonly isRelative: boolean};

/** The command's simple commands, each as words. Nothing is expanded or run. */
export function shellCommands(command: string): string[][] {
  const spelled = command
    .replace(/\$env:(\w+)|%([A-Za-z_]\w+)%|\$\{(\w+):?-[^{}]*\}/gi, (_all, a, b, c) => `\${${a ?? b ?? c}}`)
    .replace(/\$\((?:git rev-parse --show-toplevel)[^()]*\)/g, '${CLAUDE_PROJECT_DIR}')
    // A backslash before a name is a Windows separator; before a space or a quote it is an escape.
    .replace(/\\+(?=[\p{L}\p{N}._-])/gu, '/')
    .replaceAll('\n', ' ; ');
  let tokens: ReturnType<typeof parse>;
  try {
    tokens = parse(spelled, (name) => `\${${name}}`);
  } catch {
    tokens = spelled.split(/\s+/);
  }
  const commands: string[][] = [[]];
  let isRedirected = false;
  for (const token of tokens) {
    const word = typeof token === 'string' ? token : 'pattern' in token ? token.pattern : undefined;
    const redirects = typeof token === 'object' && 'op' in token && /^[<>]/.test(token.op);
    if (word === undefined && !redirects) commands.push([]);
    else if (word !== undefined && !isRedirected) commands.at(-1)!.push(word);
    isRedirected = redirects;
  }
  return commands.filter((words) => words.length > 0);
}

const isRooted = (file: string): boolean => /^(?:[/~$]|[a-z]:)/i.test(file);
const programName = (word: string): string => word.slice(word.lastIndexOf('/') + 1).replace(/\.exe$/i, '');
const isInstalledTool = (word: string): boolean => /^\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\//.test(word);

function scriptArgument(program: string, words: string[], depth: number): string | undefined {
  const isShell = /sh$|^powershell$|^cmd$/.test(program);
  for (const [index, word] of words.entries()) {
    if (isShell && INLINE_CODE.test(word)) return findScript(words.slice(index + 1).join(' '), depth + 1);
    if (!isShell && /^(?:-[cemp]|--eval|--print)$/.test(word)) return undefined;
    if (word.startsWith('-') || FLAG_WITH_VALUE.test(words[index - 1] ?? '') || word === 'run') continue;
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
    else if (program === 'npx') script = runByPackage(rest, depth);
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

function findPackage(command: string): string | undefined {
  for (const words of shellCommands(command)) {
    const index = words.findIndex((word) => /^npx(?:\.cmd)?$/.test(programName(word)));
    if (index >= 0) return words.slice(index + 1).find((word) => !word.startsWith('-'));
  }
  return undefined;
}

export function scriptPathOf(command: string): ScriptPath | undefined {
  const found = findScript(command.replace(/\bnpx\.cmd\b/g, 'npx'));
  return found ? {path: found.replace(/(^|\/)(?:\.\/)+/g, '$1'), isRelative: !isRooted(found)} : undefined;
}

function relativeTo(project: string | undefined, file: string): string {
  const root = `${project?.replaceAll('\\', '/').replace(/\/$/, '')}/`;
  const fold = (text: string): string => (/^[a-z]:/i.test(root) ? text.toLowerCase() : text);
  return project && fold(file).startsWith(fold(root)) ? file.slice(root.length) : file;
}

export const oneLine = (text: string): string => text.trim().replace(/\s+/g, ' ');

export const inlineName = (command: string): string =>
  `inline:${createHash('sha256').update(oneLine(command)).digest('hex').slice(0, 16)}`;

function nameOf(command: string, project: string | undefined): string {
  const script = scriptPathOf(command)?.path;
  if (script) return relativeTo(project, script).replace(PROJECT_VARIABLE, '').replace(PLUGIN_VARIABLE, 'plugin:');
  return findPackage(command) ?? inlineName(command);
}

const names = new Map<string | undefined, Map<string, string>>();

/** The script file in a hook command, else the package after `npx`, else `inline:` and a hash. */
export function scriptName(command: string, project?: string): string {
  const known = getOrAdd(names, project, () => new Map<string, string>());
  return getOrAdd(known, command, () => nameOf(command, project));
}

/** What people are shown for a script: an inline hook's words rather than its hash. */
export const scriptLabel = (script: string, command: string | undefined): string =>
  script.startsWith('inline:') && command ? oneLine(command) : script;

/** Makes `skill-router.py`, `skill_router` and `SkillRouterHook` compare equal. */
export const scriptStem = (name: string): string =>
  name
    .replace(/^.*[\\/:]/, '')
    .replace(/\.\w{1,4}$/, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/(?<=.)hook$/, '');
