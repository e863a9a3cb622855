import {FORMATS} from '../../formats/formats.js';
import {type RunningClient} from '../../formats/running.js';

/** What every client that keeps a note of its processes says of them now. */
export const runningClients = (configFolders?: readonly string[]): RunningClient[] =>
  FORMATS.flatMap((format) => format.running?.(configFolders) ?? []);
