import path from 'node:path';
import {modifiedTime} from '../../base/files/folders.js';
import {DAY_MS, localDay} from '../../base/time.js';
import {type CleanUp} from '../../formats/configuration.js';
import {sighting, type Sighting} from './finding.js';
import {type Examined} from './set-up.js';

const WEEK_MS = 7 * DAY_MS;

/** Clean-up goes by a file's own time, and only inside the client's folder. A session with a copy elsewhere is safe. */
export function retentionSightings(
  {sessionId, value}: Examined,
  cleanUp: CleanUp | undefined,
  now: number,
): Sighting[] {
  const {transcripts, entrypoint = ''} = value;
  const [file] = transcripts;
  if (!cleanUp || !file || !transcripts.every((copy) => copy.startsWith(cleanUp.folder + path.sep))) return [];
  const period = Object.hasOwn(cleanUp.byEntrypoint, entrypoint) ? cleanUp.byEntrypoint[entrypoint] : cleanUp.period;
  if (!period) return [];
  const at = Math.max(...transcripts.map(modifiedTime));
  const dueAt = at + period.days * DAY_MS;
  if (dueAt - now > Math.min(WEEK_MS, (period.days * DAY_MS) / 4)) return [];
  const note = dueAt < now ? 'overdue' : `due ${localDay(dueAt)}`;
  return [sighting('retention', `${period.setting} is ${period.days}`, [{file, line: 1, sessionId, at, note}])];
}
