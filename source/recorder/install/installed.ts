import {readTextFile} from '../../base/files/json.js';
import {recorderCommands, withoutRecorder, withRecorder} from './settings-edits.js';
import {backupFile, faultIn, SETTINGS_FILES, type InstallScope, type SettingsFile} from './settings-file.js';

/** The settings as `uninstall` leaves them; nothing when `install` made the file and it holds nothing else. */
export function uninstalled(settings: SettingsFile): string | undefined {
  const [command] = recorderCommands(settings.text ?? '');
  if (!command) return settings.text;
  const stripped = withoutRecorder(settings.text!);
  const original = readTextFile(backupFile(settings, false), []);
  if (original === undefined) return stripped.trim() === '{}' && !settings.isLink ? undefined : stripped;
  // Only the backup knows of an empty list or object that was there before.
  return !faultIn(original) && withoutRecorder(withRecorder(original, command)) === stripped ? original : stripped;
}

/** The recorder commands in each scope's file. */
export const installedScopes = (): Array<{scope: InstallScope; file: string; commands: string[]}> =>
  (Object.keys(SETTINGS_FILES) as InstallScope[]).flatMap((scope) => {
    const file = SETTINGS_FILES[scope]();
    const text = readTextFile(file, []) ?? '';
    const commands = faultIn(text) ? [] : recorderCommands(text);
    return commands.length > 0 ? [{scope, file, commands}] : [];
  });
