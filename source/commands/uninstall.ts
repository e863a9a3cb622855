import {installedScopes, uninstalled} from '../recorder/install/installed.js';
import {readSettings, writeSettings} from '../recorder/install/settings-file.js';
import {type Command} from './command.js';
import {agreesTo, backupLines, changeLines, DECLINED} from './settings-change.js';

const remaining = (): string[] =>
  installedScopes().map(({scope, file}) => `It is still in ${file}; remove that with --scope ${scope}.`);

export const run: Command = async ({flags}) => {
  const settings = readSettings(flags.scope ?? 'user');
  const changed = uninstalled(settings);
  if (changed === settings.text) return {text: () => [`The recorder is not in ${settings.file}.`, ...remaining()]};
  if (!(await agreesTo(changeLines(settings, changed), flags.yes))) return DECLINED;
  const backup = writeSettings(settings, changed);
  return {text: () => ['Uninstalled. Recorded runs were kept.', ...backupLines(backup), ...remaining()]};
};
