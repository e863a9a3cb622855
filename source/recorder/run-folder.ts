import {lstatSync, mkdirSync} from 'node:fs';

export const PRIVATE_FILE = 0o600;

export const EVENT_LOG = 'events.jsonl';

export const makePrivateFolder = (folder: string): void => void mkdirSync(folder, {recursive: true, mode: 0o700});

export function makeRunFolder(folder: string): void {
  makePrivateFolder(folder);
  if (lstatSync(folder).isSymbolicLink()) throw new Error(`${folder}: a link, which could lead out of the runs folder`);
}
