import {lstatSync} from 'node:fs';
import path from 'node:path';
import {readBytes} from '../../base/files/bytes.js';
import {describeError} from '../../base/input-error.js';
import {formatOf} from '../../formats/formats.js';
import {type Session} from '../../session/model.js';
import {partsOfBytes, type Parts} from './parts.js';

export type Spill = {readonly file: string} & ({readonly parts: Parts} | {readonly problem: string});

/** The folders named for the session, taken from where its files were found and never from what they say. */
const foldersOf = ({id, client, files}: Session): Set<string> =>
  new Set(files.flatMap((file) => formatOf(client).conventions?.spillFolder(id, file) ?? []));

/**
 * Output that was too long for the transcript. The recorded path may be another machine's, or hostile, so only its
 * last name is used, inside the session's own folder, and no link is followed.
 */
export function openSpill(session: Session, recordedPath: string): Spill {
  const name = path.win32.basename(recordedPath);
  let problem = 'no such file or folder';
  for (const folder of foldersOf(session)) {
    const file = path.join(folder, name);
    try {
      const stats = lstatSync(file);
      if (!stats.isFile() || !lstatSync(folder).isDirectory()) throw new Error('not a regular file');
      return {file, parts: partsOfBytes(stats.size, (start, end) => readBytes(file, start, end - start))};
    } catch (error) {
      problem = describeError(error);
    }
  }
  return {file: name, problem};
}
