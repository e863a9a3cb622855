import {readdirSync, readFileSync, rmSync} from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import {dataFolder} from '../../base/app-folders.js';
import {readTextFile} from '../../base/files/json.js';
import {packageFile} from '../../base/package-files.js';
import {makePrivateFolder} from '../run-folder.js';

const ENTRY = 'observer-tui.cjs';

export type RecorderOptions = {readonly runsDir?: string; readonly episodesDir?: string};

export const programFolder = (): string => path.resolve(dataFolder(), 'recorder');

// Single quotes and forward slashes read the same in sh, Git Bash and PowerShell; a library's `C\:` would not.
function pathWord(file: string): string {
  const word = path.resolve(file).replaceAll(path.sep, '/');
  return /^[\w/.:-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** Names `node` as the program's own first line does: today's full path goes with the next upgrade of Node. */
export const hookCommand = ({runsDir, episodesDir}: RecorderOptions): string =>
  [
    `node ${pathWord(path.join(programFolder(), ENTRY))} record`,
    ...(runsDir ? ['--runs-dir', pathWord(runsDir)] : []),
    ...(episodesDir ? ['--episodes-dir', pathWord(episodesDir)] : []),
  ].join(' ');

const HOOK_COMMAND = /^node [\w/.:-]+\/recorder\/observer-tui\.cjs record(?: --(?:runs|episodes)-dir [\w/.:-]+)*$/;
const withBarePaths = (command: string): string =>
  command.replace(/'[^']*'|\\'/g, (quoted) => quoted.replace(/[^\w/.-]/g, ''));

/** Whether `install` wrote this command, here or on another machine. One that also does something else is the user's. */
export function isHookCommand(command: unknown): boolean {
  return typeof command === 'string' && HOOK_COMMAND.test(withBarePaths(command));
}

const shippedFolder = (): string => packageFile('dist', 'recorder');

/** The files of the recorder's copy that are missing or from another version, the entry last. */
export const outdatedProgramFiles = (): string[] =>
  readdirSync(shippedFolder())
    .filter((name) => {
      const [shipped, copied] = [shippedFolder(), programFolder()].map((at) => readTextFile(path.join(at, name), []));
      return shipped !== copied;
    })
    .sort((a, b) => Number(a === ENTRY) - Number(b === ENTRY));

/**
 * Hooks run a copy of the recorder in the data folder, because the package may be in npx's cache, a checkout or one
 * Node version's prefix, and gone tomorrow.
 */
export function copyProgram(): void {
  makePrivateFolder(programFolder());
  for (const name of outdatedProgramFiles()) {
    writeFileAtomic.sync(path.join(programFolder(), name), readFileSync(path.join(shippedFolder(), name)));
  }
  const shipped = new Set(readdirSync(shippedFolder()));
  const stale = readdirSync(programFolder()).filter((name) => name.endsWith('.cjs') && !shipped.has(name));
  for (const name of stale) rmSync(path.join(programFolder(), name));
}
