import {readdirSync} from 'node:fs';
import path from 'node:path';
import {dataFolder} from '../../base/app-folders.js';
import {readTextFile} from '../../base/files/json.js';
import {packageFile} from '../../base/package-files.js';
import {RECORDER_ENTRY} from './recorder-command.js';

export const errorLogFile = (): string => path.join(dataFolder(), 'recorder-errors.jsonl');

/** An empty file, which needs no room. Its time is that of the last error that a full disk kept out of the log. */
export const fullDiskMarker = (): string => path.join(dataFolder(), 'recorder-disk-full');

/** The recorder as this version of the package has it. */
export const shippedFolder = (): string => packageFile('dist', 'recorder');

/** The files of a copy of the recorder that are missing or from another version, the entry last. */
export const outdatedFiles = (copyFolder: string): string[] =>
  readdirSync(shippedFolder())
    .filter((name) => {
      const [shipped, copied] = [shippedFolder(), copyFolder].map((at) => readTextFile(path.join(at, name), []));
      return shipped !== copied;
    })
    .sort((a, b) => Number(a === RECORDER_ENTRY) - Number(b === RECORDER_ENTRY));
