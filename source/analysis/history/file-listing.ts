import {type LogFile} from '../../formats/log-file.js';
import {type FileOwners} from '../../session/file-owners.js';
import {needsOwners, type SessionList} from '../../session/session-list.js';
import {type Backend, type NewRow} from './backend.js';

/** Adds files to a list. Those whose path does not name their session are looked into once for each version. */
export async function addFiles(list: SessionList, files: readonly LogFile[], backend: Backend): Promise<void> {
  const unnamed = files.filter(needsOwners);
  const kept =
    unnamed.length > 0
      ? backend.get<FileOwners>(
          'owners',
          unnamed.map(({path}) => path),
        )
      : [];
  const rows = new Map(kept.map((row) => [row[0], row]));
  const changed = unnamed.filter(({path, version}) => rows.get(path)?.[1] !== version);
  if (changed.length > 0) {
    const {ownersOf} = await import('../../session/file-owners.js');
    const newRows = changed.flatMap((file): NewRow[] => {
      const owners = ownersOf(file, rows.get(file.path)?.[2]);
      rows.set(file.path, [file.path, file.version, owners]);
      return owners.isFailed ? [] : [['owners', file.path, file.version, JSON.stringify(owners)]];
    });
    backend.put(newRows, []);
  }
  list.add(files, ({path}) => rows.get(path)![2]);
}
