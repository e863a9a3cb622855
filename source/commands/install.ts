import path from 'node:path';
import {recorderFolder} from '../base/app-folders.js';
import {parseObject} from '../base/files/json.js';
import {InputError} from '../base/input-error.js';
import {describeFileError} from '../recorder/error-log.js';
import {copyProgram, hookCommand, outdatedProgramFiles, programFolder} from '../recorder/install/hook-command.js';
import {installedScopes} from '../recorder/install/installed.js';
import {withRecorder} from '../recorder/install/settings-edits.js';
import {readSettings, writeSettings, type SettingsFile} from '../recorder/install/settings-file.js';
import {type Command} from './command.js';
import {agreesTo, backupLines, changeLines, DECLINED} from './settings-change.js';

function* cautions({scope, file, text}: SettingsFile, command: string): Generator<string> {
  if (scope === 'project') yield 'the command names a path on this machine; if the file is shared, use --scope local';
  if (parseObject(text ?? '')?.['disableAllHooks']) yield `${file} sets disableAllHooks, so nothing will be recorded`;
  for (const other of installedScopes()) {
    // Claude Code runs identical handlers once.
    if (other.file !== file && other.commands.some((found) => found !== command)) {
      yield `the ${other.scope} scope has a recorder with other options, and both will run`;
    }
  }
}

export const run: Command = async ({flags}) => {
  const settings = readSettings(flags.scope ?? 'user');
  const command = hookCommand(flags);
  const changed = withRecorder(settings.text ?? '', command);
  const isRegistered = changed === settings.text;
  const isCopied = outdatedProgramFiles().length === 0;
  if (isRegistered && isCopied) return {text: () => [`The recorder is already installed in ${settings.file}.`]};

  const change = [
    ...(isRegistered ? [] : changeLines(settings, changed)),
    ...(isCopied ? [] : [`This version of the recorder will be copied to ${programFolder()}.`]),
    ...[...cautions(settings, command)].map((caution) => `Note: ${caution}.`),
  ];
  if (!(await agreesTo(change, flags.yes))) return DECLINED;
  try {
    copyProgram();
  } catch (error) {
    throw new InputError(`${describeFileError(error)}; the settings were not changed`);
  }
  const backup = isRegistered ? undefined : writeSettings(settings, changed);
  return {
    text: () => [
      `Installed. Sessions will be recorded in ${path.resolve(flags.runsDir ?? recorderFolder())}.`,
      ...backupLines(backup),
      `To undo: observer-tui uninstall --scope ${settings.scope}`,
    ],
  };
};
