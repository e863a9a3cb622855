import {watch, type FSWatcher} from 'node:fs';
import path from 'node:path';
import {type LogFile} from '../formats/log-file.js';

/** The system allows a user only so many watches; quieter folders are left to the periodic scan. */
const MOST_WATCHED = 2000;

/** A folder that holds many folders (`projects`, a project) first, then by the newest file inside; empty ones are new. */
function busiest(folders: readonly string[], files: readonly LogFile[]): readonly string[] {
  if (folders.length <= MOST_WATCHED) return folders;
  const latest = new Map<string, number>();
  for (const {path: file, modifiedAt} of files) {
    for (let folder = path.dirname(file); (latest.get(folder) ?? 0) < modifiedAt; folder = path.dirname(folder)) {
      latest.set(folder, modifiedAt);
    }
  }
  const rank = (folder: string): number =>
    path.basename(path.dirname(folder)) === 'projects' ? Number.MAX_SAFE_INTEGER : (latest.get(folder) ?? Date.now());
  return folders.toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_WATCHED);
}

/** One watch a folder, never one a file. */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher | undefined>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Returns whether a watch was added: that folder may have changed before the watch began. */
  watch(folders: readonly string[], files: readonly LogFile[]): boolean {
    const wanted = new Set(busiest(folders, files));
    for (const [folder, watcher] of this.#watchers) {
      if (wanted.delete(folder)) continue;
      watcher?.close();
      this.#watchers.delete(folder);
    }
    for (const folder of wanted) this.#watchers.set(folder, this.#start(folder));
    return wanted.size > 0;
  }

  #start(folder: string): FSWatcher | undefined {
    try {
      return watch(folder, this.#onChange).on('error', this.#onChange);
    } catch {
      // Out of watches, or the folder has gone: the periodic scan covers both.
      return undefined;
    }
  }
}
