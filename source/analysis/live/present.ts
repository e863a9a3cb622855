import {readFileSync} from 'node:fs';
import {packageFile} from '../../base/package-files.js';
import {FORMATS} from '../../formats/formats.js';
import {type RunningClient} from '../../formats/running.js';

/** What logs cannot say: the time, and which clients are running. */
export type Present = {readonly now: number; readonly running: readonly RunningClient[]};

export const realPresent = (configFolders?: readonly string[]): Present => ({
  now: Date.now(),
  running: FORMATS.flatMap((format) => format.running?.(configFolders) ?? []),
});

/** The demo's clock stands still on the day of its last sessions, so that it always has a today and a last week. */
export const demoPresent = (): Present =>
  JSON.parse(readFileSync(packageFile('fixtures', 'demo', 'present.json'), 'utf8')) as Present;
