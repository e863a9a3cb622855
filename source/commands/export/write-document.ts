import {statSync} from 'node:fs';
import {writeFile} from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import {exportJson} from '../../analysis/export/json.js';
import {exportMarkdown} from '../../analysis/export/markdown.js';
import {maskedSession} from '../../analysis/export/masked-session.js';
import {type SecretMasker} from '../../analysis/secrets/masker.js';
import {describeError, errorCode, InputError} from '../../base/input-error.js';
import {type Answer, type Invocation} from '../command.js';
import {asJson, print} from '../output.js';

const PRIVATE_MODE = 0o600;

function checkReplaceable(file: string, logs: readonly string[]): void {
  const old = statSync(file, {throwIfNoEntry: false});
  if (!old) return;
  if (!old.isFile()) throw new Error('not a regular file');
  const isLog = logs.map((log) => statSync(log)).some(({dev, ino}) => dev === old.dev && ino === old.ino);
  if (isLog) throw new Error("it is one of the session's logs");
}

async function save(file: string, pieces: Iterable<string>, isForced: boolean, logs: readonly string[]): Promise<void> {
  const bytes = Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));
  try {
    checkReplaceable(file, logs);
    await (isForced
      ? writeFileAtomic(file, bytes, {mode: PRIVATE_MODE})
      : writeFile(file, bytes, {mode: PRIVATE_MODE, flag: 'wx'}));
  } catch (error) {
    const cause = errorCode(error) === 'EEXIST' ? 'it exists; --force overwrites it' : describeError(error);
    throw new InputError(`cannot write ${file}: ${cause}`);
  }
}

export async function deliver({history, selection, flags}: Invocation, masker?: SecretMasker): Promise<Answer> {
  if (!selection.session) throw new InputError('ID is missing; see --help');
  const logs = await history();
  const [found] = await logs.sessions(selection);
  if (!found) throw new InputError(`session ${selection.session} is not in the project ${selection.project}`);
  const whole = await logs.session(found.id);
  const session = masker ? await maskedSession(whole, masker) : whole;
  const pieces = flags.format === 'json' ? asJson(exportJson(session)) : exportMarkdown(session);
  await (flags.output ? save(flags.output, pieces, flags.force === true, whole.files) : print(pieces));
  return {warnings: flags.output ? [`wrote ${flags.output}`] : []};
}
