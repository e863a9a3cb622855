import {homedir} from 'node:os';
import path from 'node:path';
import {mainCheckout} from '../../../base/files/checkout.js';

const localFileIn = (folder: string): string => path.join(folder, '.claude', 'settings.local.json');

export const userSettingsFile = (configFolder: string): string => path.join(configFolder, 'settings.json');

export const projectSettingsFile = (folder: string): string => path.join(folder, '.claude', 'settings.json');

/** The local settings that every session of this folder's repository reads. */
export function localSettingsFile(folder: string): string {
  const root = process.platform === 'win32' ? undefined : mainCheckout(folder);
  return localFileIn(root === undefined || root === homedir() ? folder : root);
}

/** Claude Code also reads the starting folder's own file. The repository's is the stronger. */
export const localSettingsFiles = (folder: string): string[] => [localFileIn(folder), localSettingsFile(folder)];
