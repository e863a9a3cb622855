import path from 'node:path';
import envPaths from 'env-paths';

const APP = 'observer-tui';

// env-paths follows the XDG variables on Linux only; we follow them wherever they are set.
function appFolder(kind: 'cache' | 'config' | 'data', xdgHome: string | undefined): string {
  return xdgHome ? path.join(xdgHome, APP) : envPaths(APP, {suffix: ''})[kind];
}

export const cacheFolder = (): string => appFolder('cache', process.env['XDG_CACHE_HOME']);
export const userConfigFolder = (): string => appFolder('config', process.env['XDG_CONFIG_HOME']);
export const dataFolder = (): string => appFolder('data', process.env['XDG_DATA_HOME']);
export const recorderFolder = (): string => path.join(dataFolder(), 'runs');
