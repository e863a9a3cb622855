import {modifiedTime} from '../../base/files/folders.js';
import {asString, parseObject, readTextFile} from '../../base/files/json.js';
import {DAY_MS} from '../../base/time.js';
import {errorLogFile, fullDiskMarker} from '../../formats/hooks/recorder-files.js';
import {excerpt, sighting, type Sighting} from './finding.js';

type RecorderError = Sighting & {readonly sessionId?: string};

const WEEK_MS = 7 * DAY_MS;
const DISK_FULL = 'the disk is full';

function loggedErrors(): RecorderError[] {
  const file = errorLogFile();
  return (readTextFile(file, []) ?? '').split('\n').map((text, index) => {
    const {ts, event, message, session_id: sessionId} = parseObject(text) ?? {};
    const at = new Date(ts as string | number).getTime();
    const note = excerpt(`${asString(event) ?? ''} ${asString(message) ?? ''}`);
    // Paths and ids differ from one event to the next, and would make a finding of each.
    const subject = excerpt(
      asString(message)
        ?.replace(/ '[^']*'.*/, '')
        .replace(/^(?:[a-z]:)?[\\/].*?: /i, ''),
    );
    return {
      ...sighting('recorder-error', subject, [{file, line: index + 1, at, note}]),
      sessionId: asString(sessionId),
    };
  });
}

/** The errors that the recorder kept to itself in the last week. */
export function recorderErrors(now: number): RecorderError[] {
  const file = fullDiskMarker();
  const unlogged = sighting('recorder-error', DISK_FULL, [
    {file, line: 1, at: modifiedTime(file), note: 'there was no room to log the error either'},
  ]);
  return [...loggedErrors(), unlogged].filter(({evidence}) => now - evidence[0]!.at! < WEEK_MS);
}
