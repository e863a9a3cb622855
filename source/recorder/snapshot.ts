import {existsSync} from 'node:fs';
import {attempt} from './attempt.js';
import {copyIntoRun, removeAbandonedCopies, sizeOf} from './copy-file.js';
import {SNAPSHOT_EVENTS} from './events.js';
import {makeRunFolder} from './run-folder.js';
import {filesUnder, sessionFiles, type SessionFiles} from './session-files.js';
import {type HookEvent} from './stdin.js';

/** One event's copying. It is handed to the settling process as JSON. */
type Snapshot = SessionFiles & {
  readonly event: {readonly name: string; readonly sessionId: string};
  readonly runFolder: string;
  readonly cwd: string;
  readonly episodesDir?: string;
  /** The transcript's size when the hook itself wrote the episode. */
  readonly episodeSize?: number;
};

const CHECK_MS = 500;
const STEADY_CHECKS = 2;
const MOST_CHECKS = 6;
/** A larger transcript takes long enough to parse that the agent should not wait for its episode. */
export const QUICK_EPISODE_BYTES = 8 * 2 ** 20;

function copyAll(snapshot: Snapshot): Promise<void> {
  const {transcript, files, folders, runFolder} = snapshot;
  return attempt(snapshot.event, async () => {
    makeRunFolder(runFolder);
    copyIntoRun(transcript.source, runFolder, transcript.name);
    for (const {source, name} of [...files, ...folders.flatMap(filesUnder)]) {
      await attempt(snapshot.event, () => copyIntoRun(source, runFolder, name));
    }
  });
}

async function writeEpisode(snapshot: Snapshot): Promise<void> {
  const {event, transcript, cwd, episodesDir} = snapshot;
  if (!episodesDir) return;
  await attempt(snapshot.event, async () => {
    const {appendEpisode} = await import('./episode-writer.js');
    await appendEpisode({sessionId: event.sessionId, transcriptPath: transcript.source, cwd, episodesDir});
  });
}

function settleInBackground(snapshot: Snapshot): Promise<unknown> {
  const {spawn} = process.getBuiltinModule('node:child_process');
  // With no pipe of ours left open, Claude Code does not wait for it.
  const child = spawn(process.execPath, [process.argv[1]!, 'record', '--settle', JSON.stringify(snapshot)], {
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  child.unref();
  return new Promise((resolve, reject) => child.on('spawn', resolve).on('error', reject));
}

/** Copies at once, and leaves the waiting to another process. */
export async function takeSnapshot(event: HookEvent, runFolder: string, episodesDir?: string): Promise<void> {
  const files = SNAPSHOT_EVENTS.has(event.name) && sessionFiles(event);
  if (!files) return;
  const isStop = event.name === 'Stop';
  const size = sizeOf(files.transcript.source);
  const isEpisodeQuick = size <= QUICK_EPISODE_BYTES;
  const snapshot: Snapshot = {
    ...files,
    event: {name: event.name, sessionId: event.sessionId!},
    runFolder,
    cwd: event.field('cwd') ?? process.cwd(),
    episodesDir: isStop ? episodesDir : undefined,
    episodeSize: isEpisodeQuick ? size : undefined,
  };
  await copyAll(snapshot);
  if (isEpisodeQuick) await writeEpisode(snapshot);
  if (SNAPSHOT_EVENTS.get(event.name)?.settles) await settleInBackground(snapshot);
  // On other events that is normal: compaction's subagent, or a session with no prompt, never has a file.
  if (isStop && size < 0) throw new Error(`${files.transcript.source}: no transcript to copy`);
}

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
export async function settle(json: string): Promise<void> {
  const snapshot = JSON.parse(json) as Snapshot;
  const size = (): number => sizeOf(snapshot.transcript.source);
  await attempt(snapshot.event, async () => {
    await untilSteady(size);
    if (size() < 0) return;
    // A run that was pruned in the meantime stays pruned.
    if (existsSync(snapshot.runFolder)) {
      await copyAll(snapshot);
      removeAbandonedCopies(snapshot.runFolder);
    }
    if (size() !== snapshot.episodeSize) await writeEpisode(snapshot);
  });
}
