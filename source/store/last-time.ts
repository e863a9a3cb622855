import {lineStartsBefore} from '../base/files/lines.js';
import {type LogFile} from '../formats/discover.js';
import {EntryReader} from '../formats/entry-reader.js';

const MOST_LINES_TRIED = 200;

/** The time on a file's last dated line, found from its end so that it is the same however much of the rest is read. */
export function lastTimeOf(file: LogFile): number | undefined {
  let left = MOST_LINES_TRIED;
  for (const offset of file.role === 'log' ? lineStartsBefore(file.path, file.size) : []) {
    if (left-- === 0) break;
    const [entries] = new EntryReader(file, {from: {position: {offset, line: 1}}}).read();
    const at = entries?.at(-1)!.at;
    if (at !== undefined) return at;
  }
  return undefined;
}
