import {isRecordedClient, recordingOf} from '../formats/recordings.js';
import {attempt} from './attempt.js';
import {sizeOf} from './copy-file.js';
import {copySession} from './copy-session.js';
import {type Duties} from './events.js';
import {startInBackground, type FollowUp} from './job.js';
import {type HookEvent} from './stdin.js';

/** A larger transcript takes long enough to parse that the agent should not wait for its episode. */
export const QUICK_EPISODE_BYTES = 8 * 2 ** 20;

export async function writeEpisode({event, files, cwd, episodesDir}: FollowUp): Promise<void> {
  if (!episodesDir || !files) return;
  await attempt(event, async () => {
    const {appendEpisode} = await import('./episode-writer.js');
    await appendEpisode({sessionId: event.sessionId, transcriptPath: files.transcript.source, cwd, episodesDir});
  });
}

/** Copies what is new, and leaves all waiting and searching to another process. */
export async function takeSnapshot(event: HookEvent, {settles}: Duties, begun: FollowUp): Promise<void> {
  const {client, runFolder} = begun;
  if (client && !isRecordedClient(client)) throw new Error(`--client ${client}: not a known client`);
  const files = recordingOf(client).sessionFiles(event);
  if (!files) return;
  const size = sizeOf(files.transcript.source);
  const isEpisodeQuick = size <= QUICK_EPISODE_BYTES;
  const job = {...begun, files, episodeSize: isEpisodeQuick ? size : undefined};
  // Started first, so that it finishes a long copy if the client kills the hook.
  if (settles) await attempt(event, () => startInBackground(job));
  await attempt(event, () => copySession(event, files, runFolder, 'ends'));
  if (isEpisodeQuick) await writeEpisode(job);
  // On other events that is normal: compaction's subagent, or a session with no prompt, never has a file.
  if (event.name === 'Stop' && size < 0) throw new Error(`${files.transcript.source}: no transcript to copy`);
}
