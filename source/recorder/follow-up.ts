import {isRecordedClient, recordingOf} from '../formats/recordings.js';
import {attempt} from './attempt.js';
import {sizeOf} from './copy-file.js';
import {copySession} from './copy-session.js';
import {type Duties} from './events.js';
import {writeEpisode, type Job} from './job.js';
import {type HookEvent} from './stdin.js';

/** A larger transcript takes long enough to parse that the agent should not wait for its episode. */
export const QUICK_EPISODE_BYTES = 8 * 2 ** 20;

function startInBackground(job: Job): Promise<unknown> {
  const {spawn} = process.getBuiltinModule('node:child_process');
  // With no pipe of ours left open, the client does not wait for it.
  const child = spawn(process.execPath, [process.argv[1]!, 'record', '--job', JSON.stringify(job)], {
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  child.unref();
  return new Promise((resolve, reject) => child.on('spawn', resolve).on('error', reject));
}

/** Copies what is new, and leaves all waiting and searching to another process. */
export async function followUp(
  event: HookEvent,
  {copies, ...later}: Duties,
  run: Pick<Job, 'ts' | 'client' | 'runFolder' | 'episodesDir'>,
): Promise<void> {
  if (run.client && !isRecordedClient(run.client)) throw new Error(`--client ${run.client}: not a known client`);
  const files = copies ? recordingOf(run.client).sessionFiles(event) : undefined;
  const isStop = event.name === 'Stop';
  const size = files && sizeOf(files.transcript.source);
  const isEpisodeQuick = (size ?? 0) <= QUICK_EPISODE_BYTES;
  const job: Job = {
    ...run,
    event: {name: event.name, sessionId: event.sessionId!},
    cwd: event.field('cwd') ?? process.cwd(),
    files,
    episodesDir: isStop ? run.episodesDir : undefined,
    episodeSize: isEpisodeQuick ? size : undefined,
  };
  // Started first, so that it finishes a long copy if the client kills the hook.
  if (Object.keys(later).length > 0) await attempt(event, () => startInBackground(job));
  if (!files) return;
  await attempt(event, () => copySession(event, files, run.runFolder, 'ends'));
  if (isEpisodeQuick) await writeEpisode(job);
  // On other events that is normal: compaction's subagent, or a session with no prompt, never has a file.
  if (isStop && size === -1) throw new Error(`${files.transcript.source}: no transcript to copy`);
}
