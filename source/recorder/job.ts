import {type Client} from '../formats/entry.js';
import {type SessionFiles} from '../formats/recording.js';

/** What an event leaves to do after it is logged. It is handed to the background process as JSON. */
export type FollowUp = {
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

export function startInBackground(job: FollowUp): Promise<unknown> {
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
