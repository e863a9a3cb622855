import {accessSync, constants, existsSync, readdirSync, realpathSync, statSync, type Stats} from 'node:fs';
import path from 'node:path';
import {isLocalPath, SKIPPED_FOLDERS} from '../base/files/folders.js';
import {parseObject} from '../base/files/json.js';
import {decode, FILE_START, readLineAt} from '../base/files/lines.js';
import {describeError, errorCode, InputError, type Problem} from '../base/input-error.js';
import {roleOf, type FileRole} from './claude/layout.js';
import {defaultRoots} from './claude/places.js';

export type LogFile = FileRole & {
  readonly path: string;
  readonly size: number;
  readonly modifiedAt: number;
  /** Differs whenever the file was written, replaced, had its times set back or changed its role. */
  readonly version: string;
  readonly inode: number;
};

export type Discovery = {
  readonly files: LogFile[];
  /** Every folder walked, for watching. */
  readonly folders: string[];
  readonly problems: Problem[];
};

const HOOK_LOG = /^hook-invocations(?:\.\d+)?\.jsonl$/;

function withStats(role: FileRole, file: string, stats: Stats): LogFile {
  return {
    role: role.role,
    sessionId: role.sessionId,
    agentId: role.agentId,
    fallbackId: role.fallbackId,
    workflowId: role.workflowId,
    path: file,
    size: stats.size,
    modifiedAt: stats.mtimeMs,
    // An event log passes to its folder's session while a transcript lies beside it.
    version: `${stats.size}${role.sessionId === undefined ? '?' : ':'}${Math.round(stats.ctimeMs * 1000)}`,
    inode: stats.ino,
  };
}

class Walk implements Discovery {
  readonly files: LogFile[] = [];
  readonly folders: string[] = [];
  readonly problems: Problem[] = [];
  // Real paths, so that links neither loop nor load a file twice.
  readonly #seen = new Set<string>();

  folder(folder: string, accepts?: (name: string) => boolean): void {
    if (!accepts && !this.#isFirstVisit(folder)) return;
    this.#attempt(folder, () => {
      const children = readdirSync(folder, {withFileTypes: true});
      this.folders.push(folder);
      const isRunFolder = children.some(({name}) => name === 'transcript.jsonl' || name === 'subagents');
      const parts = folder.split(path.sep);
      for (const child of children) {
        if (SKIPPED_FOLDERS.has(child.name) || accepts?.(child.name) === false) continue;
        const file = folder + path.sep + child.name;
        if (child.isDirectory()) this.folder(file);
        else if (child.isSymbolicLink())
          this.#attempt(file, () => this.#link(file, roleOf(parts, child.name, isRunFolder)));
        else this.file(file, roleOf(parts, child.name, isRunFolder));
      }
    });
  }

  file(file: string, role: FileRole | undefined, realPath = file): void {
    if (!role || !this.#isFirstVisit(realPath)) return;
    this.#attempt(file, () => {
      const stats = statSync(file);
      if (!stats.isFile()) throw new Error('not a regular file');
      this.files.push(withStats(role, file, stats));
    });
  }

  #link(file: string, role: FileRole | undefined): void {
    const target = realpathSync.native(file);
    if (statSync(target).isDirectory()) this.folder(target);
    else this.file(file, role, target);
  }

  #isFirstVisit(realPath: string): boolean {
    return this.#seen.size !== this.#seen.add(realPath).size;
  }

  #attempt(file: string, read: () => void): void {
    try {
      read();
    } catch (error) {
      // Logs come and go while we look.
      if (errorCode(error) !== 'ENOENT') this.problems.push({file, message: describeError(error)});
    }
  }
}

function isLegacyAgentOf(sessionId: string, file: string): boolean {
  if (!/^agent-.+\.jsonl$/.test(path.basename(file))) return false;
  const bytes = readLineAt(file, FILE_START)?.bytes;
  return bytes !== undefined && parseObject(decode(bytes))?.['sessionId'] === sessionId;
}

/** A file named on its own brings the rest of its session with it. */
function addNamedFile(walk: Walk, file: string): void {
  const folder = path.dirname(file);
  const name = path.basename(file);
  const role = roleOf(folder.split(path.sep), name, existsSync(path.join(folder, 'transcript.jsonl')));
  walk.file(file, role ?? {role: 'log', fallbackId: path.parse(file).name});
  const id = role?.sessionId ?? role?.fallbackId;
  if (name === 'transcript.jsonl' || name === 'events.jsonl') {
    walk.folder(folder, (child) => ['transcript.jsonl', 'events.jsonl', 'subagents'].includes(child));
  } else if (role?.agentId) {
    walk.folder(folder, (child) => child === `agent-${role.agentId}.meta.json`);
  } else if (id) {
    walk.folder(folder, (child) => child === id || isLegacyAgentOf(id, path.join(folder, child)));
  }
}

/** The real path of a readable file or folder. */
function resolved(given: string): {real: string; isFile: boolean} {
  try {
    const real = realpathSync.native(given);
    const stats = statSync(real);
    if (!stats.isFile() && !stats.isDirectory()) throw new Error('not a regular file or a folder');
    accessSync(real, constants.R_OK);
    return {real, isFile: stats.isFile()};
  } catch (error) {
    throw new InputError(`${given}: ${describeError(error)}`);
  }
}

export const checkPaths = (paths: readonly string[]): void => paths.forEach(resolved);

/** Finds log files under `paths`, or in the default places when there are none. A bad path is an `InputError`. */
export function discover(paths: readonly string[] = []): Discovery {
  const walk = new Walk();
  for (const {real, isFile} of paths.map(resolved)) {
    if (isFile) addNamedFile(walk, real);
    else walk.folder(real);
  }
  for (const root of paths.length > 0 ? [] : defaultRoots()) {
    if (existsSync(root) && statSync(root).isDirectory()) walk.folder(realpathSync.native(root));
  }
  return walk;
}

/** The logs that these projects' own hooks keep under `data/`. */
export function discoverHookLogs(
  projects: Iterable<string | undefined>,
  movedTo: Readonly<Record<string, string>> = {},
): Discovery {
  const walk = new Walk();
  for (const logged of new Set(projects)) {
    const project = logged && Object.hasOwn(movedTo, logged) ? movedTo[logged]! : (logged ?? '');
    const folder = path.join(project, 'data');
    if (isLocalPath(project) && existsSync(folder)) {
      walk.folder(realpathSync.native(folder), (name) => HOOK_LOG.test(name));
    }
  }
  return walk;
}
