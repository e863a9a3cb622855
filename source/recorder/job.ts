import {type Client} from '../formats/entry.js';
import {type SessionFiles} from '../formats/recording.js';
import {attempt} from './attempt.js';

/** What an event leaves to do after it is logged. It is handed to the background process as JSON. */
export type Job = {
  readonly event: {readonly name: string; readonly sessionId: string};
  readonly ts: string;
  readonly client?: Client;
  readonly runFolder: string;
  readonly cwd: string;
  readonly files?: SessionFiles;
  readonly episodesDir?: string;
  /** The transcript's size when the hook itself wrote the episode. */
  readonly episodeSize?: number;
};

export async function writeEpisode({event, files, cwd, episodesDir}: Job): Promise<void> {
  if (!episodesDir || !files) return;
  await attempt(event, async () => {
    const {appendEpisode} = await import('./episode-writer.js');
    await appendEpisode({sessionId: event.sessionId, transcriptPath: files.transcript.source, cwd, episodesDir});
  });
}
