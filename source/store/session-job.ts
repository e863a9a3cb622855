import {type SessionResult, type SessionTask} from '../analysis/history/backend.js';
import {answerTask, skimTask} from '../analysis/history/session-task.js';
import {Settings} from '../analysis/history/settings.js';
import {cacheFolder} from '../base/app-folders.js';
import {cachePricesIn} from '../formats/prices/library-prices.js';
import {refreshUserPrices} from '../formats/prices/user-prices.js';
import {SessionReader} from '../session/session-reader.js';
import {finish, finishInSlices} from '../session/steps.js';
import {expectSessionOf} from './v8-flags.js';
import {heldSessions} from './held-sessions.js';
import {type TextState, type TextUpdate} from './search/text-update.js';

/** With `text`, which is what the index has of the session, the search terms are brought up to date as well. */
export type JobTask = SessionTask & {readonly text?: TextState};
export type JobResult = SessionResult & {readonly text?: TextUpdate};
export type Job = {readonly tasks: readonly JobTask[]; readonly settings: Pick<Settings, 'options' | 'id'>};

cachePricesIn(cacheFolder());

let settings: Settings | undefined;

async function readSession(task: JobTask, settings: Settings): Promise<JobResult> {
  const {session, text} = task;
  const textUpdate = text && (await import('./search/text-update.js')).textUpdate;
  expectSessionOf(session.bytes);
  const held = heldSessions.get(session.id);
  if (held) {
    // Nothing is computed ahead: it will still be here when more is asked for, and its thread has other work.
    return held.use(session.parts, async () => ({
      ...(await answerTask({...task, names: task.names.slice(0, 1)}, held.reader, settings)),
      text: textUpdate && (await finishInSlices(textUpdate(session, held.reader.parts, text))),
    }));
  }
  const skimmed = task.isSkimmed && !text ? await skimTask(task, settings) : undefined;
  if (skimmed) return skimmed;
  const reader = new SessionReader(session.id, {seals: text !== undefined}).read(session.parts);
  const result = await answerTask(task, reader, settings);
  return {...result, text: textUpdate && finish(textUpdate(session, reader.parts, text))};
}

/** Reads each session once, for all that is wanted of it. It touches no database, so it can run on any thread. */
export async function readSessions({tasks, settings: {options, id}}: Job): Promise<JobResult[]> {
  if (settings?.id !== id) refreshUserPrices();
  const current = (settings = settings?.id === id ? settings : new Settings(options, id));
  const results: JobResult[] = [];
  for (const task of tasks) results.push(await readSession(task, current));
  return results;
}
