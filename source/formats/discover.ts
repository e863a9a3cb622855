import {accessSync, constants, existsSync, readdirSync, realpathSync, statSync, type Stats} from 'node:fs';
import path from 'node:path';
import {isLocalPath, SKIPPED_FOLDERS} from '../base/files/folders.js';
import {describeError, errorCode, InputError, type Problem} from '../base/input-error.js';
import {type Folder} from './format.js';
import {defaultRoots, formatOf, FORMATS} from './formats.js';
import {plainName, type FileRole, type LogFile} from './log-file.js';

export type Discovery = {
  readonly files: LogFile[];
  /** Every folder walked, for watching. */
  readonly folders: string[];
  readonly problems: Problem[];
};

/** A log under another ending. Locks, drafts and the clients' own side files hold nothing to read. */
const RENAMED_LOG = /^(.+\.jsonl)\.(?!(?:.*\.)?(?:lock|tmp|record)$)/;
const HOOK_LOG = /^hook-invocations(?:\.\d+)?\.jsonl$/;

function withStats(role: FileRole, file: string, stats: Stats): LogFile {
  return {
    client: role.client,
    role: role.role,
    sessionId: role.sessionId,
    agentId: role.agentId,
    fallbackId: role.fallbackId,
    workflowId: role.workflowId,
    configFolder: role.configFolder,
    isSupplement: role.isSupplement,
    path: file,
    size: stats.size,
    modifiedAt: stats.mtimeMs,
    // An event log passes to its folder's session while a transcript lies beside it.
    version: `${stats.size}${role.sessionId === undefined ? '?' : ':'}${Math.round(stats.ctimeMs * 1000)}`,
    inode: stats.ino,
  };
}

/** The role that the first format to know a name gives it. */
function rolesIn(folder: string, has: Folder['has']): (name: string) => FileRole | undefined {
  const parts = folder.split(path.sep);
  const layouts = FORMATS.map((format) => format.rolesIn({parts, has}));
  return (name) => {
    const plain = plainName(name);
    for (const roleOf of layouts) {
      const role = roleOf(plain);
      if (role !== undefined) return role ?? undefined;
    }
    return undefined;
  };
}

function roleOfPath(file: string): FileRole | undefined {
  const folder = path.dirname(file);
  return rolesIn(folder, (name) => existsSync(path.join(folder, name)))(path.basename(file));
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
      let names: Set<string> | undefined;
      const has: Folder['has'] = (name) =>
        (names ??= new Set(children.map((child) => plainName(child.name)))).has(name);
      const roleOf = rolesIn(folder, has);
      for (const child of children) {
        if (SKIPPED_FOLDERS.has(child.name) || accepts?.(child.name) === false) continue;
        const file = folder + path.sep + child.name;
        if (child.isDirectory()) this.folder(file);
        else if (child.isSymbolicLink()) this.#link(file, roleOf(child.name));
        else this.#child(file, roleOf(child.name), has);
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

  /** A file or folder that may not exist. */
  path(file: string): void {
    if (existsSync(file)) this.#link(file, roleOfPath(file));
  }

  #child(file: string, role: FileRole | undefined, has: Folder['has']): void {
    if (role) return this.file(file, role);
    const name = plainName(path.basename(file));
    const original = RENAMED_LOG.exec(name)?.[1];
    if (original && !has(original))
      this.problems.push({file, message: 'not read: a log ends in .jsonl, .jsonl.gz or .jsonl.zst'});
  }

  #link(file: string, role: FileRole | undefined): void {
    this.#attempt(file, () => {
      if (role && !statSync(file, {throwIfNoEntry: false})) throw new Error('a link to a file that is gone');
      const target = realpathSync.native(file);
      if (statSync(target).isDirectory()) this.folder(target);
      else this.file(file, role, target);
    });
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

/** A file named on its own brings the rest of its session with it. */
function addNamedFile(walk: Walk, file: string): void {
  const role = roleOfPath(file) ?? {client: formatOf(undefined).client, role: 'log', fallbackId: path.parse(file).name};
  walk.file(file, role);
  for (const companion of formatOf(role.client).companionsOf({...role, path: file})) walk.path(companion);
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
  const roots = paths.length > 0 ? [] : [...defaultRoots(), ...FORMATS.flatMap(({sideRoots}) => sideRoots())];
  for (const root of roots) walk.path(root);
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
