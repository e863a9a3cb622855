import {isUtf8} from 'node:buffer';
import {accessSync, constants, lstatSync, mkdirSync, readFileSync, rmSync} from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import {dataFolder} from '../../base/app-folders.js';
import {isObject, readTextFile} from '../../base/files/json.js';
import {describeError, InputError, type Problem} from '../../base/input-error.js';
import {type Client} from '../../formats/entry.js';
import {type InstallScope} from '../../formats/recording.js';
import {recordingOf} from '../../formats/recordings.js';
import {makePrivateFolder, PRIVATE_FILE} from '../run-folder.js';
import {recorderCalls} from './settings-edits.js';

const BOM = '\uFEFF';

export type SettingsFile = {
  readonly client: Client;
  readonly scope: InstallScope;
  readonly file: string;
  /** Without its byte order mark; absent when there is no file. */
  readonly text?: string;
  readonly mark: string;
  readonly isLink: boolean;
};

/** Why this text cannot be edited as settings, if it cannot. */
export function faultIn(text: string): string | undefined {
  let settings: unknown;
  try {
    settings = text.trim() ? JSON.parse(text) : {};
  } catch (error) {
    return `not valid JSON: ${describeError(error)}`;
  }
  if (!isObject(settings)) return 'not a JSON object';
  const {hooks = {}} = settings;
  if (!isObject(hooks)) return '"hooks" is not an object of events';
  const broken = Object.keys(hooks).find((event) => !Array.isArray(hooks[event]));
  return broken === undefined ? undefined : `hooks.${broken} is not a list`;
}

/** Refuses a file that could not be written back without losing something. */
export function readSettings(client: Client, scope: InstallScope): SettingsFile {
  const file = recordingOf(client).settingsFile(scope);
  if (!file) throw new InputError(`--scope ${scope}: ${client} has no such settings; use user or project`);
  try {
    const isLink = lstatSync(file, {throwIfNoEntry: false})?.isSymbolicLink() ?? false;
    const problems: Problem[] = [];
    const text = readTextFile(file, problems);
    if (problems[0]) throw new Error(problems[0].message);
    if (text === undefined && isLink) throw new Error('a link to a file that does not exist');
    if (text === undefined) return {client, scope, file, mark: '', isLink};
    const bytes = readFileSync(file);
    const fault = isUtf8(bytes) ? faultIn(text) : 'not UTF-8';
    if (fault) throw new Error(fault);
    return {client, scope, file, text, mark: bytes.toString().startsWith(BOM) ? BOM : '', isLink};
  } catch (error) {
    throw new InputError(`${file}: ${describeError(error)}; nothing was changed`);
  }
}

/** There are two, so that no later change overwrites the settings as they were without the recorder. */
export function backupFile({scope, file}: SettingsFile, hasRecorder: boolean): string {
  // Git ignores the local file, which often holds secrets, but would not ignore a backup beside it.
  const stem = scope === 'local' ? path.join(dataFolder(), 'backups', file.replace(/[\\/:]/g, '-').slice(-200)) : file;
  return `${stem}${hasRecorder ? '.with-recorder' : '.before-recorder'}.bak`;
}

function backUp(settings: SettingsFile, text: string): string {
  const backup = backupFile(settings, recorderCalls(text).length > 0);
  makePrivateFolder(path.dirname(backup));
  // Written afresh, so that a link left under this name is not followed.
  rmSync(backup, {force: true});
  writeFileAtomic.sync(backup, settings.mark + text, {mode: PRIVATE_FILE});
  return backup;
}

/** Replaces the file, or the file that it links to, keeping its mode; with no text, removes it. Gives the backup. */
export function writeSettings(settings: SettingsFile, text: string | undefined): string | undefined {
  const {client, scope, file, mark} = settings;
  if (readSettings(client, scope).text !== settings.text) {
    throw new InputError(`${file}: changed by another program in the meantime; nothing was written`);
  }
  try {
    // A rename would get past a read-only file's mode.
    if (settings.text !== undefined) accessSync(file, constants.W_OK);
    if (text === undefined) return void rmSync(file);
    mkdirSync(path.dirname(file), {recursive: true});
    const backup = settings.text === undefined ? undefined : backUp(settings, settings.text);
    writeFileAtomic.sync(file, mark + text);
    return backup;
  } catch (error) {
    throw new InputError(`${file}: ${describeError(error)}; nothing was changed`);
  }
}
