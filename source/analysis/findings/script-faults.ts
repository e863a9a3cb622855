import {existsSync} from 'node:fs';
import {homedir} from 'node:os';
import path from 'node:path';
import {isLocalPath} from '../../base/files/folders.js';
import {shellCommands} from '../../base/shell-commands.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {scriptPathOf, type ScriptPath} from '../../session/hooks/script-path.js';

/** A command that works out its folder as it runs. */
const COMPUTED_FOLDER = /\$\(|`|\s(?:--directory|--cwd|--dir|-C)[\s=]|\b(?:pushd|Set-Location)\b/;
/** A command that tests for its script, or has another to fall back on. */
const EXPECTS_ABSENCE = /(?:\[|\btest)\s+(?:!\s+)?-[efrsx]\s|Test-Path|\bif exist\b|\|\|\s*(?!true\b|exit\b|:|\s)/i;

/** The handler's script, where reading the command is enough to know which file that is. */
function certainScript({type, command}: Handler): ScriptPath | undefined {
  const script = type === 'command' && !COMPUTED_FOLDER.test(command) ? scriptPathOf(command) : undefined;
  const isOnPath = shellCommands(command).some(([program]) => program === script?.path && !program?.includes('/'));
  return isOnPath ? undefined : script;
}

export const hasRelativeScript = (handler: Handler): boolean => certainScript(handler)?.isRelative ?? false;

/** The file that a handler would run, when it should be on this machine and is not. */
export function missingScript(handler: Handler, localRoot: string | undefined): string | undefined {
  const script = EXPECTS_ABSENCE.test(handler.command) ? undefined : certainScript(handler);
  // A file given by --settings may have been written for the machine that the logs came from.
  if (!script || (handler.scope === 'flag' && !localRoot)) return undefined;
  const folders = new Map([
    ['CLAUDE_PROJECT_DIR', localRoot],
    ['CLAUDE_PLUGIN_ROOT', handler.pluginRoot],
    ['HOME', homedir()],
  ]);
  const spelled = script.isRelative ? `\${CLAUDE_PROJECT_DIR}/${script.path}` : script.path.replace(/^~\//, '${HOME}/');
  const [, variable, rest = ''] = /^(?:\$\{(\w+)\})?([^$*?{]+)$/.exec(spelled) ?? [];
  const file = variable ? folders.get(variable) && path.join(folders.get(variable)!, rest) : rest;
  // Node adds the extension by itself.
  return file && isLocalPath(file) && !existsSync(file) && !existsSync(`${file}.js`) ? file : undefined;
}

/** The same for two commands that run one script with the same arguments, however they spell its path. */
export function invocationOf({type, command, pluginRoot}: Handler, script: string): string {
  const file = type === 'command' ? scriptPathOf(command)?.path.split('/').at(-1) : undefined;
  const words = shellCommands(command).flat();
  const position = words.findIndex((word) => file !== undefined && word.endsWith(file));
  const rest = words.filter((word, index) => index > position || /^\w+=/.test(word));
  return JSON.stringify([script, command.includes('CLAUDE_PLUGIN_ROOT') && pluginRoot, rest]);
}
