import path from 'node:path';
import {recorderFolder} from '../base/app-folders.js';
import {InputError} from '../base/input-error.js';
import {formatOf} from '../formats/formats.js';
import {recorderArgs} from '../formats/hooks/recorder-command.js';
import {outdatedFiles} from '../formats/hooks/recorder-files.js';
import {recordingOf} from '../formats/recordings.js';
import {describeFileError} from '../recorder/error-log.js';
import {flagsFor, installations} from '../recorder/install/installed.js';
import {copyProgram, hookArgs, programFolder} from '../recorder/install/program.js';
import {recorderCalls, withRecorder} from '../recorder/install/settings-edits.js';
import {writeSettings, type SettingsFile} from '../recorder/install/settings-file.js';
import {type Command} from './command.js';
import {agreesTo, backupLines, changeLines, chosenSettings, DECLINED} from './settings-change.js';

async function* cautions({client, scope, file}: SettingsFile, args: readonly string[]): AsyncGenerator<string> {
  if (scope === 'project')
    yield 'the command names a path on this machine, so it will not work for others who share the file';
  const {hooksOffBecause, problems} = await (await formatOf(client).openSettings({})).forProject(process.cwd());
  if (hooksOffBecause) yield `nothing will be recorded while ${hooksOffBecause}`;
  const refusal = problems.find((problem) => problem.file === file && problem.refusesFile);
  if (refusal) yield `nothing will be recorded until ${file} is corrected: ${refusal.message}`;
  for (const other of installations()) {
    // Identical handlers run once.
    if (other.client !== client || other.file === file) continue;
    if (other.calls.some((call) => recorderArgs(call).join('\0') !== args.join('\0'))) {
      yield `the ${other.scope} scope has a recorder with other options, and both will run`;
    }
  }
}

export const run: Command = async ({flags}) => {
  const settings = chosenSettings(flags);
  const recording = recordingOf(settings.client);
  // An upgrade must not move the runs, so with no folder named the installed ones stay.
  const options = (flags.runsDir ?? flags.episodesDir) ? flags : (recorderCalls(settings.text ?? '')[0] ?? {});
  const args = hookArgs(settings.client, options);
  const changed = withRecorder(settings.text ?? '', recording, args);
  const isRegistered = changed === settings.text;
  const isCopied = outdatedFiles(programFolder()).length === 0;
  const nextSteps = recording.afterInstall ? [recording.afterInstall] : [];
  if (isRegistered && isCopied) {
    return {text: () => [`The recorder is already installed in ${settings.file}.`, ...nextSteps]};
  }

  const change = isRegistered ? [] : [...changeLines(settings, changed)];
  if (!isCopied) change.push(`This version of the recorder will be copied to ${programFolder()}.`);
  for await (const caution of cautions(settings, args)) change.push(`Note: ${caution}.`);
  if (!(await agreesTo(change, flags.yes))) return DECLINED;
  try {
    copyProgram();
  } catch (error) {
    throw new InputError(`${describeFileError(error)}; the settings were not changed`);
  }
  const backup = isRegistered ? undefined : writeSettings(settings, changed);
  return {
    text: () => [
      `Installed. Sessions will be recorded in ${path.resolve(options.runsDir ?? recorderFolder())}.`,
      ...nextSteps,
      ...backupLines(backup),
      `To undo: observer-tui uninstall ${flagsFor(settings)}`,
    ],
  };
};
