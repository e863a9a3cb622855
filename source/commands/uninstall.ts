import {flagsFor, installations, uninstalled} from '../recorder/install/installed.js';
import {writeSettings} from '../recorder/install/settings-file.js';
import {type Command} from './command.js';
import {agreesTo, backupLines, changeLines, chosenSettings, DECLINED} from './settings-change.js';

const remaining = (): string[] =>
  installations().map((other) => `It is still in ${other.file}; remove that with ${flagsFor(other)}.`);

export const run: Command = async ({flags}) => {
  const settings = chosenSettings(flags);
  const changed = uninstalled(settings);
  if (changed === settings.text) return {text: () => [`The recorder is not in ${settings.file}.`, ...remaining()]};
  if (!(await agreesTo(changeLines(settings, changed), flags.yes))) return DECLINED;
  const backup = writeSettings(settings, changed);
  return {text: () => ['Uninstalled. Recorded runs were kept.', ...backupLines(backup), ...remaining()]};
};
