import {readFileSync, statSync, writeFileSync} from 'node:fs';
import {dataFolder} from '../base/app-folders.js';
import {describeError, errorCode} from '../base/input-error.js';
import {errorLogFile, fullDiskMarker} from '../formats/hooks/recorder-files.js';
import {appendLine} from './append-line.js';
import {makePrivateFolder, PRIVATE_FILE} from './run-folder.js';
import {type HookEvent} from './stdin.js';

export type Occasion = Pick<HookEvent, 'name' | 'sessionId'> | undefined;

export const MAX_ERROR_LOG_BYTES = 256 * 1024;
const MAX_FIELD_CHARACTERS = 1000;
const NO_ROOM = new Set<unknown>(['ENOSPC', 'EDQUOT', 'EFBIG']);

function dropOlderHalf(file: string): void {
  const bytes = readFileSync(file);
  writeFileSync(file, bytes.subarray(bytes.indexOf('\n', bytes.length - MAX_ERROR_LOG_BYTES / 2) + 1));
}

/** The file that an error is about, and its cause. */
export function describeFileError(error: unknown): string {
  const {path: file, dest} = error as {path?: string; dest?: string};
  return file ? `${file}${dest ? ` to ${dest}` : ''}: ${describeError(error)}` : describeError(error);
}

/** Keeps one of the recorder's own errors where `doctor` finds it. */
export function logError(event: Occasion, error: unknown): void {
  const cut = (text: string | undefined): string | null => text?.slice(0, MAX_FIELD_CHARACTERS) ?? null;
  const line = {
    ts: new Date().toISOString(),
    event: cut(event?.name),
    session_id: cut(event?.sessionId),
    message: cut(describeFileError(error)),
  };
  const file = errorLogFile();
  makePrivateFolder(dataFolder());
  try {
    appendLine(file, JSON.stringify(line));
  } catch (failure) {
    if (NO_ROOM.has(errorCode(failure))) writeFileSync(fullDiskMarker(), '', {mode: PRIVATE_FILE});
  }
  if (statSync(file).size > MAX_ERROR_LOG_BYTES) dropOlderHalf(file);
}
