import {existsSync, readlinkSync} from 'node:fs';
import path from 'node:path';
import {namesIn} from '../../base/files/folders.js';
import {asString, isObject, readJsonFile} from '../../base/files/json.js';
import {isAlive} from '../../base/processes.js';
import {type RunningClient} from '../running.js';
import {configFolders} from './places.js';
import {isAtLeast} from '../version.js';

const STATUS_FILE = /^\d+\.json$/;
const PID_NAMESPACE = '/proc/self/ns/pid';

const asNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** On Linux a `pidDomain` is `linux:MACHINE:NAMESPACE`. A container's process ids mean nothing outside it. */
function isOtherDomain(domain: string | undefined): boolean {
  if (!domain?.startsWith('linux:')) return false;
  return !existsSync(path.dirname(PID_NAMESPACE)) || !domain.endsWith(readlinkSync(PID_NAMESPACE));
}

function statusOf(status: unknown, waitingFor: string | undefined): RunningClient['status'] | undefined {
  if (status === 'waiting') return waitingFor === 'dialog open' ? 'dialog' : 'waiting';
  if (status === 'busy') return 'working';
  // `shell`: the turn is over, and a command still runs in the background.
  return status === 'idle' || status === 'shell' ? 'idle' : undefined;
}

function readStatusFile(file: string): RunningClient[] {
  // A file caught half written is whole at the next look, so it is no problem to report.
  const fields = readJsonFile(file, []);
  if (!isObject(fields)) return [];
  const [pid, sessionId] = [asNumber(fields['pid']), asString(fields['sessionId'])];
  if (!pid || pid < 0 || !sessionId) return [];
  const waitingFor = asString(fields['waitingFor']);
  const identity = {pid, startTicks: asString(fields['procStart']), seenAt: asNumber(fields['startedAt'])};
  return [
    {
      sessionId,
      pid,
      process: isOtherDomain(asString(fields['pidDomain'])) ? 'elsewhere' : isAlive(identity) ? 'alive' : 'gone',
      status: statusOf(fields['status'], waitingFor),
      waitingFor,
      since: asNumber(fields['statusUpdatedAt']),
      tmuxPane: /%\d+$/.exec(asString(fields['tmux']) ?? '')?.[0],
    },
  ];
}

/** Claude Code keeps `sessions/PID.json` while it runs. The keys and sockets beside it are never opened. */
export const runningClients = (folders: readonly string[] = configFolders()): RunningClient[] =>
  folders.flatMap((folder) =>
    namesIn(path.join(folder, 'sessions'))
      .filter((name) => STATUS_FILE.test(name))
      .flatMap((name) => readStatusFile(path.join(folder, 'sessions', name))),
  );

/** The oldest version that has been seen to keep a status file in every mode, headless too. */
const REPORTING_VERSION = [2, 1, 358];

export function wouldReport({
  version,
  configFolder = '',
}: {
  readonly version?: string;
  readonly configFolder?: string;
}): boolean {
  const isRecent = isAtLeast(version, REPORTING_VERSION);
  return isRecent && configFolders().includes(configFolder) && existsSync(path.join(configFolder, 'sessions'));
}
