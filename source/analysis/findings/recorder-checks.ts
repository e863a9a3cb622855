import {accessSync, constants, existsSync, statfsSync} from 'node:fs';
import path from 'node:path';
import {recorderFolder} from '../../base/app-folders.js';
import {isFile} from '../../base/files/folders.js';
import {describeError} from '../../base/input-error.js';
import {type DisabledHandler} from '../../formats/configuration.js';
import {isRecorder, RECORDER_ENTRY, recorderCallOf} from '../../formats/hooks/recorder-command.js';
import {outdatedFiles} from '../../formats/hooks/recorder-files.js';
import {recordingOf} from '../../formats/recordings.js';
import {sighting, type Sighting} from './finding.js';
import {type SetUp} from './set-up.js';
import {type SettingsPlaces} from './settings-places.js';

const isNodeOnPath = (): boolean =>
  (process.env['PATH'] ?? '')
    .split(path.delimiter)
    .some((folder) => ['node', 'node.exe'].some((name) => isFile(path.join(folder, name))));

/** A file system that keeps no count of blocks or of files gives a total of zero. */
function isDiskFull(folder: string): boolean {
  const {blocks, bavail, bfree, files, ffree} = statfsSync(folder);
  const freeBlocks = process.getuid?.() === 0 ? bfree : bavail;
  return (blocks > 0 && freeBlocks === 0) || (files > 0 && ffree === 0);
}

/** Why a folder cannot be written to, or made. */
function writeFault(folder: string): string | undefined {
  if (!existsSync(folder) && path.dirname(folder) !== folder) return writeFault(path.dirname(folder));
  try {
    accessSync(folder, constants.W_OK);
    if (isFile(folder)) return `${folder} is not a folder`;
    return isDiskFull(folder) ? `the disk that holds ${folder} is full` : undefined;
  } catch (error) {
    return `${folder}: ${describeError(error)}`;
  }
}

function faultOf(handler: DisabledHandler, {client}: SetUp): Pick<Sighting, 'code' | 'subject'> | undefined {
  const {entry, runsDir = recorderFolder()} = recorderCallOf(handler)!;
  const outdated = outdatedFiles(path.dirname(entry));
  const isOtherVersion = outdated.includes(RECORDER_ENTRY);
  const broken =
    (!isFile(entry) && `${entry} does not exist`) ||
    (!isOtherVersion && outdated.length > 0 && `its copy in ${path.dirname(entry)} is incomplete`) ||
    (!isNodeOnPath() && 'node is not on the PATH') ||
    writeFault(runsDir);
  if (broken) return {code: 'recorder-broken', subject: broken};
  const isOldForm = !handler.args && 'args' in recordingOf(client).handler([], handler.event);
  if (isOtherVersion) return {code: 'recorder-outdated', subject: `${entry} is from another version`};
  return isOldForm
    ? {code: 'recorder-outdated', subject: `${handler.file} has an earlier version's command`}
    : undefined;
}

/** Whether the installed recorder can run, and is this version's. */
export function recorderSightings(setUp: SetUp, places: SettingsPlaces): Sighting[] {
  const {
    lastRecordedAt,
    configuration: {handlers, disabled, problems},
  } = setUp;
  const perFile = (all: readonly DisabledHandler[]): DisabledHandler[] =>
    [...Map.groupBy(all.filter(isRecorder), ({file}) => file).values()].map(([first]) => first!);
  const running = perFile(handlers);
  const faults = running.flatMap((handler) => {
    const fault = faultOf(handler, setUp);
    return fault ? sighting(fault.code, fault.subject, [places.ofHandler(handler)]) : [];
  });
  // A refused file is a finding already, and a client can be told to run hooks that its settings hold back.
  const off = perFile(running.length > 0 ? [] : disabled)
    .filter(
      ({file, modifiedAt}) =>
        modifiedAt > lastRecordedAt && !problems.some((own) => own.file === file && own.refusesFile),
    )
    .map((handler) =>
      sighting('recorder-off', handler.offBecause ?? 'hooks are switched off', [places.ofHandler(handler)]),
    );
  return [...faults, ...off];
}
