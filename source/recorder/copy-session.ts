import {existsSync, readdirSync} from 'node:fs';
import path from 'node:path';
import {type Copy, type SessionFiles} from '../formats/recording.js';
import {attempt} from './attempt.js';
import {isCopied, updateCopy, type CopyCheck} from './copy-file.js';
import {type Occasion} from './error-log.js';
import {makeRunFolder} from './run-folder.js';

/** Every regular file in a folder, at any depth. Links are not followed. */
function filesUnder(folder: Copy): Copy[] {
  if (!existsSync(folder.source)) return [];
  return readdirSync(folder.source, {withFileTypes: true}).flatMap((child) => {
    const copy = {source: path.join(folder.source, child.name), name: path.join(folder.name, child.name)};
    if (child.isDirectory()) return filesUnder(copy);
    return child.isFile() ? [copy] : [];
  });
}

/** Updates the copy of each file that has changed. One that fails does not stop the rest. Gives whether none did. */
export async function copySession(
  event: Occasion,
  {transcript, files, folders}: SessionFiles,
  runFolder: string,
  comparison: CopyCheck,
): Promise<boolean> {
  makeRunFolder(runFolder);
  let isComplete = true;
  for (const {source, name} of [transcript, ...files, ...folders.flatMap(filesUnder)]) {
    const target = path.join(runFolder, name);
    if (!(await attempt(event, () => isCopied(source, target) || updateCopy(source, target, comparison)))) {
      isComplete = false;
    }
  }
  return isComplete;
}
