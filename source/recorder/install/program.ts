import {readdirSync, readFileSync, rmSync} from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import {dataFolder} from '../../base/app-folders.js';
import {type Client} from '../../formats/entry.js';
import {RECORDER_ENTRY, recorderArgs, type RecorderOptions} from '../../formats/hooks/recorder-command.js';
import {outdatedFiles, shippedFolder} from '../../formats/hooks/recorder-files.js';
import {DEFAULT_CLIENT} from '../../formats/recordings.js';
import {makePrivateFolder} from '../run-folder.js';

export const programFolder = (): string => path.resolve(dataFolder(), 'recorder');

// Forward slashes work on every system, and no shell takes them for escapes.
const portable = (file: string): string => path.resolve(file).replaceAll(path.sep, '/');

/** What a hook passes to `node`. It finds `node` on the PATH: a full path would go with the next upgrade of Node. */
export const hookArgs = (client: Client, {runsDir, episodesDir}: RecorderOptions): string[] =>
  recorderArgs({
    entry: portable(path.join(programFolder(), RECORDER_ENTRY)),
    client: client === DEFAULT_CLIENT ? undefined : client,
    runsDir: runsDir && portable(runsDir),
    episodesDir: episodesDir && portable(episodesDir),
  });

/**
 * Hooks run a copy of the recorder in the data folder, because the package may be in npx's cache, a checkout or one
 * Node version's prefix, and gone tomorrow.
 */
export function copyProgram(): void {
  makePrivateFolder(programFolder());
  for (const name of outdatedFiles(programFolder())) {
    writeFileAtomic.sync(path.join(programFolder(), name), readFileSync(path.join(shippedFolder(), name)));
  }
  const shipped = new Set(readdirSync(shippedFolder()));
  const stale = readdirSync(programFolder()).filter((name) => name.endsWith('.cjs') && !shipped.has(name));
  for (const name of stale) rmSync(path.join(programFolder(), name));
}
