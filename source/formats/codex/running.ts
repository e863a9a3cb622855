// Codex locks `thread-writer-locks/<id>.lock` while it has a thread open. It deletes the file afterwards, unless it is killed.
import {existsSync} from 'node:fs';
import path from 'node:path';
import {namesIn} from '../../base/files/folders.js';
import {type Format} from '../format.js';
import {type RunningClient} from '../running.js';
import {isAtLeast} from '../version.js';
import {holderOf} from './lock-holder.js';
import {codexHome} from './places.js';

const LOCKS = 'thread-writer-locks';
const LOCK_FILE = /^([\da-f-]{36})\.lock$/;
/** The oldest release that has been seen to keep these locks. */
const LOCKING_VERSION = [0, 177];

/** A lock says that a thread is open, and nothing of what it is doing. */
export const runningClients = (homes: readonly string[] = [codexHome()]): RunningClient[] =>
  homes.flatMap((home) =>
    namesIn(path.join(home, LOCKS)).flatMap((name) => {
      const sessionId = LOCK_FILE.exec(name)?.[1];
      return sessionId ? {sessionId, ...holderOf(path.join(home, LOCKS, name))} : [];
    }),
  );

export const wouldReport: NonNullable<Format['wouldReport']> = ({version, configFolder}) =>
  isAtLeast(version, LOCKING_VERSION) && configFolder === codexHome() && existsSync(path.join(configFolder, LOCKS));
