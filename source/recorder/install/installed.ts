import {readTextFile} from '../../base/files/json.js';
import {type Client} from '../../formats/entry.js';
import {recorderArgs, type RecorderCall} from '../../formats/hooks/recorder-command.js';
import {INSTALL_SCOPES, type InstallScope} from '../../formats/recording.js';
import {DEFAULT_CLIENT, recordingOf, RECORDINGS} from '../../formats/recordings.js';
import {recorderCalls, withoutRecorder, withRecorder} from './settings-edits.js';
import {backupFile, faultIn, type SettingsFile} from './settings-file.js';

export type Installation = {
  readonly client: Client;
  readonly scope: InstallScope;
  readonly file: string;
  readonly calls: readonly RecorderCall[];
};

/** The settings as `uninstall` leaves them; nothing when `install` made the file and it holds nothing else. */
export function uninstalled(settings: SettingsFile): string | undefined {
  const [call] = recorderCalls(settings.text ?? '');
  if (!call) return settings.text;
  const stripped = withoutRecorder(settings.text!);
  const original = readTextFile(backupFile(settings, false), []);
  if (original === undefined) return stripped.trim() === '{}' && !settings.isLink ? undefined : stripped;
  if (faultIn(original)) return stripped;
  // Only the backup knows of an empty list or object that was there before.
  const reinstalled = withRecorder(original, recordingOf(settings.client), recorderArgs(call));
  return withoutRecorder(reinstalled) === stripped ? original : stripped;
}

/** Every settings file that has the recorder, among those that a session in the current folder would read. */
export const installations = (): Installation[] =>
  (Object.keys(RECORDINGS) as Client[]).flatMap((client) =>
    INSTALL_SCOPES.flatMap((scope) => {
      const file = recordingOf(client).settingsFile(scope);
      const text = (file && readTextFile(file, [])) ?? '';
      const calls = faultIn(text) ? [] : recorderCalls(text);
      return file && calls.length > 0 ? [{client, scope, file, calls}] : [];
    }),
  );

/** The flags that point `install` or `uninstall` at one file. */
export const flagsFor = ({client, scope}: Pick<Installation, 'client' | 'scope'>): string =>
  `${client === DEFAULT_CLIENT ? '' : `--client ${client} `}--scope ${scope}`;
