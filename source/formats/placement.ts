import {readBytes} from '../base/files/bytes.js';
import {firstRecords} from '../base/files/records.js';
import {type Client} from './entry.js';
import {FORMATS} from './formats.js';
import {placed, type LogFile, type Placement} from './log-file.js';
import {readerOf} from './log-readers.js';

const PASSED_OVER = 'passed over: not a session log, hook event log or episode file';

/** What `>` writes in Windows PowerShell 5. */
const isUtf16 = ({path}: LogFile): boolean => readBytes(path, 0, 2).toString('hex') === 'fffe';

function clientByContent(file: LogFile): Client | undefined {
  const trust = readerOf(file.client).trustInName(file);
  if (file.role !== 'log' || file.size === 0 || trust === 'proof') return file.client;
  for (const record of firstRecords(file.path)) {
    const format = FORMATS.find(({client}) => readerOf(client).recognises(record));
    if (format) return format.client;
  }
  return trust && file.client;
}

/** Why a file is no log, if it is none. */
export function whyPassedOver(file: LogFile): string | undefined {
  if (clientByContent(file)) return undefined;
  return isUtf16(file) ? 'not read: it is UTF-16; save it as UTF-8' : PASSED_OVER;
}

function findPlacement(file: LogFile): Placement | undefined {
  const client = clientByContent(file);
  return client && {client, ...readerOf(client).place(file)};
}

/**
 * Whose a file is, from its name where that is enough, else from a few lines. It holds until the file changes.
 * Throws, with the cause, for a file that cannot be read or is no log.
 */
export function placementOf(file: LogFile): Placement {
  const placement = findPlacement(file);
  if (!placement) throw new Error(whyPassedOver(file));
  return placement;
}

/** The file, placed; as it was, if it is no log. */
export function placeFile(file: LogFile): LogFile {
  const placement = file.isPlaced ? undefined : findPlacement(file);
  return placement ? placed(file, placement) : file;
}
