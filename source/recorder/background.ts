import {existsSync} from 'node:fs';
import path from 'node:path';
import {type SessionFiles} from '../formats/recording.js';
import {attempt} from './attempt.js';
import {catchUp} from './catch-up.js';
import {sizeOf, updateCopy} from './copy-file.js';
import {copySession} from './copy-session.js';
import {DUTIES} from './events.js';
import {noteHandlers} from './handler-notes.js';
import {type FollowUp} from './job.js';
import {writeEpisode} from './snapshot.js';

const CHECK_MS = 500;
const STEADY_CHECKS = 2;
const MOST_CHECKS = 6;

/** Waits until a size has held for two checks, or for three seconds. */
export async function untilSteady(measure: () => number): Promise<void> {
  let size = measure();
  for (let checks = 0, steady = 0; checks < MOST_CHECKS && steady < STEADY_CHECKS; checks++) {
    await new Promise((resolve) => setTimeout(resolve, CHECK_MS));
    const before = size;
    size = measure();
    steady = size === before ? steady + 1 : 0;
  }
}

/** The transcript can lag the hook, so the end of a turn is often not in the first copy. */
async function settle(job: FollowUp, files: SessionFiles): Promise<void> {
  const {source, name} = files.transcript;
  await untilSteady(() => sizeOf(source));
  if (sizeOf(source) < 0) return;
  // A run that was pruned in the meantime stays pruned.
  if (existsSync(job.runFolder)) {
    await copySession(job.event, files, job.runFolder, 'whole');
    // The hook compared only the ends, so a copy that looks current can still differ in the middle.
    await attempt(job.event, () => updateCopy(source, path.join(job.runFolder, name), 'whole'));
  }
  if (sizeOf(source) !== job.episodeSize) await writeEpisode(job);
}

/** The duties of an event that the agent should not wait for. */
export async function runJob(job: FollowUp): Promise<void> {
  const {event, files, runFolder} = job;
  const {notesHandlers, settles, catchesUp} = DUTIES.get(event.name) ?? {};
  if (notesHandlers) await attempt(event, () => noteHandlers(job));
  if (settles && files) await attempt(event, () => settle(job, files));
  if (catchesUp && existsSync(runFolder)) await attempt(event, () => catchUp(path.dirname(runFolder)));
}
