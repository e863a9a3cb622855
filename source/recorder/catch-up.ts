import {utimesSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import {isFile, modifiedTime, namesIn} from '../base/files/folders.js';
import {asString, isObject, parseObject} from '../base/files/json.js';
import {decode, FILE_START, lineStartsBefore, readLineAt, readLines, type Line} from '../base/files/lines.js';
import {DAY_MS} from '../base/time.js';
import {type Client} from '../formats/entry.js';
import {payloadOf, SESSION_FILE, type Payload} from '../formats/recording.js';
import {isRecordedClient, recordingOf} from '../formats/recordings.js';
import {attempt} from './attempt.js';
import {sizeOf} from './copy-file.js';
import {copySession} from './copy-session.js';
import {EVENT_LOG, PRIVATE_FILE} from './run-folder.js';

type LoggedEvent = Payload & {readonly client?: Client};

/** An empty file in the runs folder. Its time is the start of the last catch-up that copied everything. */
const STAMP = '.caught-up';
/** How long a session may go on writing after its last event. */
const SILENT_WORK_MS = DAY_MS;

/** The line's event, if it names a transcript. */
function eventIn(line: Line | undefined): LoggedEvent | undefined {
  const {payload, client} = (line?.bytes && parseObject(decode(line.bytes))) ?? {};
  const name = asString(client);
  // A runs folder may have come from someone else, so its logs are trusted to name nothing but a session's file.
  const isUsable = isObject(payload) && SESSION_FILE.test(asString(payload['transcript_path']) ?? '');
  return isUsable ? {...payloadOf(payload), client: isRecordedClient(name) ? name : undefined} : undefined;
}

function lastEventWithTranscript(log: string): LoggedEvent | undefined {
  for (const offset of lineStartsBefore(log, sizeOf(log))) {
    const event = eventIn(readLineAt(log, {...FILE_START, offset}));
    if (event) return event;
  }
  return undefined;
}

const eventsNamed = (log: string, name: string): LoggedEvent[] =>
  Array.from(readLines(log, FILE_START, {keys: [Buffer.from(`"event":"${name}"`)]}), eventIn).flatMap((event) =>
    event?.name === name ? event : [],
  );

/** A full disk can leave a run with no whole event. The folder's name still tells its session. */
function standInEvent(runFolder: string): LoggedEvent | undefined {
  const id = path.basename(runFolder);
  const transcript = SESSION_FILE.test(`${id}.jsonl`) ? recordingOf(undefined).findTranscript?.(id) : undefined;
  return transcript ? payloadOf({hook_event_name: 'catch-up', session_id: id, transcript_path: transcript}) : undefined;
}

/** Copies a run's session as if it had just ended. */
async function copyRun(log: string): Promise<boolean> {
  const last = lastEventWithTranscript(log) ?? standInEvent(path.dirname(log));
  const sessionId = last?.field('session_id');
  if (!last || !sessionId) return true;
  const recording = recordingOf(last.client);
  const found = recording.sessionFiles(payloadOf({transcript_path: last.field('transcript_path')}))!;
  const more = await recording.findMore(found.transcript.source, sessionId, (name) => eventsNamed(log, name));
  const files = {...found, files: [...found.files, ...more]};
  return copySession({name: last.name, sessionId}, files, path.dirname(log), 'whole');
}

/** A session that is killed fires no event, so its last turn is copied at a later event of any session. */
export async function catchUp(runsFolder: string): Promise<void> {
  const startedAt = new Date();
  const stamp = path.join(runsFolder, STAMP);
  const since = modifiedTime(stamp) - SILENT_WORK_MS;
  let isComplete = true;
  for (const name of namesIn(runsFolder)) {
    const log = path.join(runsFolder, name, EVENT_LOG);
    if (!isFile(log) || modifiedTime(log) < since) continue;
    let isCopied = false;
    await attempt({name: 'catch-up', sessionId: name}, async () => (isCopied = await copyRun(log)));
    isComplete &&= isCopied;
  }
  if (!isComplete) return;
  writeFileSync(stamp, '', {mode: PRIVATE_FILE});
  utimesSync(stamp, startedAt, startedAt);
}
