import {watch, type FSWatcher} from 'node:fs';
import path from 'node:path';
import {type LogFile} from '../formats/log-file.js';

/** The system allows a user only so many watches; quieter folders are left to the periodic scan. */
const MOST_WATCHED = 2000;

/** Those in which new sessions appear come first, then the ones that were written to last. An empty one is new. */
function busiest(folders: readonly string[], files: readonly LogFile[]): readonly string[] {
  if (folders.length <= MOST_WATCHED) return folders;
  const now = Date.now();
  const ranks = new Map<string, number>();
  for (const {path: file, modifiedAt, role, agentId} of files) {
    const rank = modifiedAt + (role === 'log' && !agentId ? now : 0);
    for (let folder = path.dirname(file); (ranks.get(folder) ?? 0) < rank; folder = path.dirname(folder)) {
      ranks.set(folder, rank);
    }
  }
  return folders.toSorted((a, b) => (ranks.get(b) ?? now) - (ranks.get(a) ?? now)).slice(0, MOST_WATCHED);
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
