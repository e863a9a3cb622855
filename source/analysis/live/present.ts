import {readFileSync} from 'node:fs';
import path from 'node:path';
import {packageFile} from '../../base/package-files.js';
import {FORMATS} from '../../formats/formats.js';
import {type RunningClient} from '../../formats/running.js';

/** What logs cannot say: the time, and which clients are running. */
export type Present = {readonly now: number; readonly running: readonly RunningClient[]};

/** A path that was given may be another profile's config folder, or the folder of logs inside one. */
export function realPresent(paths: readonly string[] = []): Present {
  const folders = [...new Set(paths.flatMap((given) => [path.resolve(given), path.resolve(given, '..')]))];
  const running = FORMATS.flatMap((format) => [...(format.running?.() ?? []), ...(format.running?.(folders) ?? [])]);
  return {now: Date.now(), running};
}

/** The demo's clock stands still on the day of its last sessions, so that it always has a today and a last week. */
export const demoPresent = (): Present =>
  JSON.parse(readFileSync(packageFile('fixtures', 'demo', 'present.json'), 'utf8')) as Present;
