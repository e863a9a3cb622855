import {positionNear} from '../base/files/lines.js';
import {type LogFile} from '../formats/discover.js';
import {EntryReader} from '../formats/entry-reader.js';
import {type Entry} from '../formats/entry.js';
import {buildSession} from '../session/build-session.js';
import {type Session} from '../session/model.js';

const HEAD_BYTES = 256 * 1024;
const TAIL_BYTES = 1024 * 1024;

/** A large transcript's first prompt and last rows, to show while the whole is read. */
export function previewOf(id: string, file: LogFile): Session {
  const head: Entry[] = [];
  for (const entries of new EntryReader(file).read()) {
    head.push(...entries.filter(({kind}) => kind === 'context' || kind === 'prompt'));
    if (head.some(({kind}) => kind === 'prompt') || entries[0]!.offset > HEAD_BYTES) break;
  }
  const position = positionNear(file.path, file.size - TAIL_BYTES);
  const tail = [...new EntryReader(file, {from: {position}}).read()].flat();
  return buildSession(id, [{file, entries: [...head, ...tail]}]);
}
