import {crc32} from 'node:zlib';
import {isFile} from '../base/files/folders.js';
import {type LogFile} from '../formats/discover.js';

/** What a scan of every file's facts came to. While no log changes, a command starts from this instead. */
export type Roster = {
  readonly digest: string;
  readonly sessions: ReadonlyArray<readonly [id: string, stamp: string]>;
  /** Where hooks may keep logs of their own. */
  readonly projects: readonly string[];
  /** Files indexed for other sources, which must still be forgotten once deleted. */
  readonly otherFiles: readonly string[];
};

export const digestOf = (files: readonly LogFile[], paths: readonly string[]): string =>
  `${paths.length} ${files.length} ${crc32(files.map(({path, version}) => path + version).join())}`;

export const stillHolds = (roster: Roster, digest: string): boolean =>
  roster.digest === digest && roster.otherFiles.every(isFile);
