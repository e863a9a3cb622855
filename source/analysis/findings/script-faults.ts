import {existsSync, statSync} from 'node:fs';
import {homedir} from 'node:os';
import path from 'node:path';
import {isFile, isLocalPath} from '../../base/files/folders.js';
import {readBytes} from '../../base/files/bytes.js';
import {MAX_CONFIG_BYTES} from '../../base/files/limits.js';
import {shellCommands} from '../../base/shell-commands.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {type Vocabulary} from '../../formats/vocabulary.js';
import {scriptPathOf, type ScriptPath} from '../../session/hooks/script-path.js';
import {type FindingCode} from './catalogue.js';

/** Where a handler is checked: its client's words, and the project's folder when that is on this machine. */
export type Site = {readonly vocabulary: Vocabulary; readonly localRoot?: string};

type ScriptFault = {readonly code: FindingCode; readonly subject: string};

/** A command that works out its folder as it runs. */
const COMPUTED_FOLDER = /\$\(|`|\s(?:--directory|--cwd|--dir|-C)[\s=]|\b(?:pushd|Set-Location)\b/;
/** A command that tests for its script, or has another to fall back on. */
const EXPECTS_ABSENCE = /(?:\[|\btest)\s+(?:!\s+)?-[efrsx]\s|Test-Path|\bif exist\b|\|\|\s*(?!true\b|exit\b|:|\s)/i;
const QUOTED = /"(?:\\.|[^"\\])*"|'[^']*'/g;
const NEEDS_SHELL = /^(?:~|\$\w+|\$\{HOME\})\//;
const WINDOWS_SCRIPT = /\.(?:ps1|cmd|bat)$/i;

/** The command as a shell would have to be given it. No shell reads `args`, so each is one word. */
const shellText = ({command, program, args}: Handler): string =>
  args ? [program, ...args].map((word) => `"${word.replaceAll('"', String.raw`\"`)}"`).join(' ') : command;

/** Whether the script is started itself, and not through an interpreter. Its path may go on from an earlier `cd`. */
const isProgram = (handler: Handler, script: ScriptPath): boolean =>
  shellCommands(shellText(handler)).some((words) => {
    const program = words.find((word) => !/^\w+=|^exec$/.test(word)) ?? '';
    return program.includes('/') && `/${script.path}`.endsWith(path.posix.join('/', program));
  });

/** The handler's script, where reading the command is enough to know which file that is. */
function certainScript(handler: Handler): ScriptPath | undefined {
  const text = shellText(handler);
  const script = handler.type === 'command' && !COMPUTED_FOLDER.test(text) ? scriptPathOf(text) : undefined;
  const isOnPath = shellCommands(text).some(([program]) => program === script?.path && !program?.includes('/'));
  return isOnPath ? undefined : script;
}

export const hasRelativeScript = (handler: Handler): boolean => certainScript(handler)?.isRelative ?? false;

const foldersOf = ({pluginRoot}: Handler, {vocabulary, localRoot}: Site): Map<string | undefined, string | undefined> =>
  new Map([
    [vocabulary.projectVariable, localRoot],
    [vocabulary.pluginVariable, pluginRoot],
    ['HOME', homedir()],
  ]);

/** A word of the command as a file on this machine. */
function located(word: string, handler: Handler, site: Site): string | undefined {
  const [, variable, rest] = /^(?:\$\{(\w+)\})?([^$*?{]+)$/.exec(word.replace(/^~\//, '${HOME}/')) ?? [];
  if (rest === undefined) return undefined;
  const folder = variable ? foldersOf(handler, site).get(variable) : /^(?:\/|[a-z]:)/i.test(rest) ? '' : site.localRoot;
  const file = folder === undefined ? undefined : path.join(folder, rest);
  return file && isLocalPath(file) ? file : undefined;
}

/** The file that a handler would run, when it should be on this machine. */
export function scriptFile(handler: Handler, site: Site): string | undefined {
  const script = certainScript(handler);
  // A file given by --settings may have been written for the machine that the logs came from.
  return script && (handler.scope !== 'flag' || site.localRoot) ? located(script.path, handler, site) : undefined;
}

/** The path that the shell would cut at a space, because it stands outside quotes. */
function splitPath(handler: Handler, site: Site): string | undefined {
  if (handler.args || handler.type !== 'command') return undefined;
  const bare = handler.command.replace(QUOTED, '""');
  for (const [, name] of bare.matchAll(/(?:^|\s)\$\{?(\w+)\}?\//g)) {
    const folder = foldersOf(handler, site).get(name);
    if (folder && /\s/.test(folder)) return `$${name}, which is ${folder},`;
  }
  const file = scriptFile(handler, site) ?? located(shellCommands(handler.command)[0]?.[0] ?? '', handler, site);
  if (!file || isFile(file)) return undefined;
  const spans = shellCommands(handler.command).flatMap((words) =>
    words.flatMap((_, from) => [2, 3, 4, 5].map((count) => words.slice(from, from + count).join(' '))),
  );
  return spans
    .map((span) => located(span, handler, site))
    .find((joined) => joined?.startsWith(`${file} `) && isFile(joined));
}

/** A script whose `~` or variable reaches the system as it is written, and why. */
function unexpandedPath(handler: Handler): string | undefined {
  const {args, program, command} = handler;
  if (args) {
    const word = [program, args[0]].find((one) => NEEDS_SHELL.test(one ?? ''));
    return word && `${word}, which is not expanded: with "args" there is no shell`;
  }
  const script = certainScript(handler)?.path ?? '';
  // A variable that the shell would expand comes back in braces. PowerShell expands a quoted ~, as does an inner shell.
  const isLiteral =
    /^\$\w+\//.test(script) ||
    (script.startsWith('~/') &&
      command.includes(script) &&
      /(?<!c\s+)["']$/.test(command.slice(0, command.indexOf(script))));
  return isLiteral && !WINDOWS_SCRIPT.test(script) ? `${script}, which is not expanded inside its quotes` : undefined;
}

export const scriptBytes = (file: string): Buffer => {
  try {
    return readBytes(file, 0, Math.min(statSync(file).size, MAX_CONFIG_BYTES));
  } catch {
    return Buffer.alloc(0);
  }
};

/** Why the system would not start this file as a program. */
function startFault(file: string): string | undefined {
  if (process.platform === 'win32' || WINDOWS_SCRIPT.test(file)) return undefined;
  if ((statSync(file).mode & 0o111) === 0) return 'is not executable';
  return /^#![^\n]*\r\n/.test(scriptBytes(file).toString('latin1', 0, 256)) ? 'has Windows line ends' : undefined;
}

/** Windows PowerShell reads a script with no byte order mark in the system's code page. `pwsh` reads it as UTF-8. */
function lacksMark({command}: Handler, file: string): boolean {
  if (!/\.ps1$/i.test(file) || /\bpwsh\b/i.test(command)) return false;
  const text = scriptBytes(file).toString('latin1');
  return /[\x80-\xFF]/.test(text) && !/^(?:\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)/.test(text);
}

/** The first thing that keeps a handler's script from running as it was meant to. */
export function scriptFault(handler: Handler, site: Site): ScriptFault | undefined {
  const split = splitPath(handler, site);
  if (split) return {code: 'hook-path-split', subject: `A hook names ${split} without quotes`};
  const unexpanded = unexpandedPath(handler);
  if (unexpanded) return {code: 'hook-script-missing', subject: `A hook runs ${unexpanded}`};
  const file = scriptFile(handler, site);
  if (!file) return undefined;
  if (!isFile(file)) {
    // Node adds the extension by itself, and Python runs a folder.
    const isMissing = !existsSync(file) && !existsSync(`${file}.js`) && !EXPECTS_ABSENCE.test(handler.command);
    return isMissing ? {code: 'hook-script-missing', subject: `A hook runs ${file}, which does not exist`} : undefined;
  }
  const fault = isProgram(handler, certainScript(handler)!) && !/\bchmod\b/.test(handler.command) && startFault(file);
  if (fault) return {code: 'hook-not-executable', subject: `A hook runs ${file}, which ${fault}`};
  return lacksMark(handler, file)
    ? {code: 'hook-script-encoding', subject: `${file} has text outside ASCII and no byte order mark`}
    : undefined;
}

/** The same for two commands that run one script with the same arguments, however they spell its path. */
export function invocationOf({type, command, pluginRoot}: Handler, script: string): string {
  const file = type === 'command' ? scriptPathOf(command)?.path.split('/').at(-1) : undefined;
  const words = shellCommands(command).flat();
  const position = words.findIndex((word) => file !== undefined && word.endsWith(file));
  const rest = words.filter((word, index) => index > position || /^\w+=/.test(word));
  return JSON.stringify([script, command.includes('PLUGIN_ROOT') && pluginRoot, rest]);
}
