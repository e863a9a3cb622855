import {createInterface} from 'node:readline';
import {structuredPatch} from 'diff';
import {InputError} from '../base/input-error.js';
import {DEFAULT_CLIENT} from '../formats/recordings.js';
import {readSettings, type SettingsFile} from '../recorder/install/settings-file.js';
import {type Flags} from './flags.js';
import {asLines, print} from './output.js';

export const chosenSettings = ({client = DEFAULT_CLIENT, scope = 'user'}: Flags): SettingsFile =>
  readSettings(client, scope);

export function* changeLines({file, text}: SettingsFile, changed: string | undefined): Generator<string> {
  yield `--- ${file}${text === undefined ? ' (new)' : ''}`;
  yield `+++ ${file}${changed === undefined ? ' (removed)' : ''}`;
  for (const hunk of structuredPatch(file, file, text ?? '', changed ?? '', '', '', {context: 2}).hunks) {
    yield `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`;
    yield* hunk.lines;
  }
}

function ask(question: string): Promise<string> {
  const terminal = createInterface({input: process.stdin, output: process.stderr});
  return new Promise<string>((resolve) => {
    terminal.on('close', () => resolve('')).question(question, resolve);
  }).finally(() => terminal.close());
}

/** Shows a change and asks for it. With nobody to ask, only `--yes` agrees. */
export async function agreesTo(change: Iterable<string>, yes: boolean | undefined): Promise<boolean> {
  await print(asLines([...change, '']));
  if (yes) return true;
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new InputError('nothing was changed: there is no terminal to ask in; pass --yes to make this change');
  }
  return /^y(?:es)?$/i.test((await ask('Make this change? [y/N] ')).trim());
}

export const DECLINED = {text: (): string[] => ['Nothing was changed.']};

export const backupLines = (backup: string | undefined): string[] => (backup ? [`Backup: ${backup}`] : []);
