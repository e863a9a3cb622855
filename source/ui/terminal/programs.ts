import {existsSync} from 'node:fs';
import path from 'node:path';
import {spawn} from 'cross-spawn';
import {parse} from 'shell-quote';
import {isLocalPath} from '../../base/files/folders.js';
import {describeError, errorCode, InputError} from '../../base/input-error.js';
import {formatOf} from '../../formats/formats.js';
import {type EditEffect, type ResumeEffect} from '../state/state.js';

export type Program = {readonly command: string; readonly args: readonly string[]; readonly cwd?: string};

/** Editors that do not take `+LINE FILE`. */
const LINE_ARGUMENTS: ReadonlyArray<readonly [RegExp, (file: string, line: number) => string[]]> = [
  [/^(?:code|code-insiders|codium|cursor|windsurf)$/, (file, line) => ['--goto', `${file}:${line}`]],
  [/^(?:subl|zed|hx|helix)$/, (file, line) => [`${file}:${line}`]],
  [/^(?:idea|webstorm|pycharm|kate|mate)$/, (file, line) => ['--line', String(line), file]],
  [/^notepad$/, (file) => [file]],
];

export function editorProgram({file, line}: EditEffect, env = process.env): Program {
  const editor = env['VISUAL'] || env['EDITOR'] || '';
  // A backslash is kept, for Windows paths.
  const words = existsSync(editor) ? [editor] : parse(editor, env, {escape: '^'});
  const [command, ...options] = words.filter((word) => typeof word === 'string');
  if (!command) throw new InputError('Set $EDITOR to open the log in an editor');
  const name = path.win32.parse(command).name.toLowerCase();
  const atLine = LINE_ARGUMENTS.find(([names]) => names.test(name))?.[1];
  const target = path.resolve(file);
  return {command, args: [...options, ...(atLine?.(target, line) ?? [`+${line}`, target])]};
}

/** The id and the folder come from a log, so neither is trusted. */
export function resumeProgram({sessionId, client, project, isFork}: ResumeEffect): Program {
  const {title, resume} = formatOf(client);
  if (!/^\w[\w-]*$/.test(sessionId)) throw new InputError(`${sessionId} is not an id that ${title} can resume`);
  if (!project || !isLocalPath(project) || !existsSync(project)) {
    throw new InputError(`The session's folder is not on this machine: ${project ?? 'unknown'}`);
  }
  return {...resume(sessionId, isFork), cwd: project};
}

/** Runs a program on the user's terminal, without a shell, until it ends. */
export function runProgram({command, args, cwd}: Program): Promise<void> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(new Error(`${command} ${cause}`));
    spawn(command, [...args], {cwd, stdio: 'inherit'})
      .on('error', (error) => fail(errorCode(error) === 'ENOENT' ? 'was not found' : `failed: ${describeError(error)}`))
      .on('exit', (code) => (code ? fail(`ended with status ${code}`) : resolve()));
  });
}
