import path from 'node:path';
import {dataFolder} from '../../base/app-folders.js';
import {modifiedTime} from '../../base/files/folders.js';
import {asString, parseObject, readTextFile} from '../../base/files/json.js';
import {DAY_MS, localDay} from '../../base/time.js';
import {configFolders} from '../../formats/claude/places.js';
import {excerpt, sighting, type Sighting} from './finding.js';

const WEEK_MS = 7 * DAY_MS;

/** Clean-up goes by a file's own time, and only inside Claude Code's folder. A session with a copy elsewhere is safe. */
export function retentionSightings(
  sessionId: string,
  transcripts: readonly string[],
  periodDays: number,
  now: number,
): Sighting[] {
  const isCleaned = (file: string): boolean =>
    configFolders().some((folder) => file.startsWith(path.join(folder, 'projects', path.sep)));
  const [file] = transcripts;
  if (!file || !transcripts.every(isCleaned)) return [];
  const at = Math.max(...transcripts.map(modifiedTime));
  const dueAt = at + periodDays * DAY_MS;
  if (dueAt - now > Math.min(WEEK_MS, (periodDays * DAY_MS) / 4)) return [];
  const note = dueAt < now ? 'overdue' : `due ${localDay(dueAt)}`;
  return [sighting('retention', `cleanupPeriodDays is ${periodDays}`, [{file, line: 1, sessionId, at, note}])];
}

/** The errors that the recorder kept to itself in the last week. */
export function recorderSightings(now: number): Array<Sighting & {readonly sessionId?: string}> {
  const file = path.join(dataFolder(), 'recorder-errors.jsonl');
  return (readTextFile(file, []) ?? '').split('\n').flatMap((text, index) => {
    const {ts, event, message, session_id: sessionId} = parseObject(text) ?? {};
    const at = new Date(ts as string | number).getTime();
    if (!(now - at < WEEK_MS)) return [];
    const note = excerpt(`${asString(event) ?? ''} ${asString(message) ?? ''}`);
    // Paths and ids differ from one event to the next, and would make a finding of each.
    const subject = excerpt(asString(message)).replace(/ '[^']*'.*/, '');
    return {
      ...sighting('recorder-error', subject, [{file, line: index + 1, at, note}]),
      sessionId: asString(sessionId),
    };
  });
}
