import path from 'node:path';
import {isFile, namesIn} from '../../base/files/folders.js';
import {isObject, type JsonObject} from '../../base/files/json.js';
import {objectAt} from '../input-fields.js';
import {type HookSource} from './hook-file.js';

type Plugin = {readonly id: string; readonly name: string; readonly root: string};

const MANIFEST_FOLDERS = ['.codex-plugin', '.claude-plugin'];

/** An enabled plugin lies in `plugins/cache/<marketplace>/<name>/<version>/`. */
export const pluginsOf = (home: string, config: JsonObject): Plugin[] =>
  Object.entries(objectAt(config, 'plugins')).flatMap(([id, settings]) => {
    const [, name, market] = /^([\w-][\w.-]*)@([\w-][\w.-]*)$/.exec(id) ?? [];
    if (!name || !market || (isObject(settings) && settings['enabled'] === false)) return [];
    const folder = path.join(home, 'plugins', 'cache', market, name);
    const version = namesIn(folder)
      .sort((a, b) => a.localeCompare(b, 'en', {numeric: true}))
      .at(-1);
    return version ? {id, name, root: path.join(folder, version)} : [];
  });

/** A manifest can name hook files or hold the hooks itself. Either takes the place of `hooks/hooks.json`. */
export function hookSourcesOf(
  {id, name, root}: Plugin,
  contentOf: (file: string) => JsonObject,
  offBecause: string | undefined,
): HookSource[] {
  const source = (file: string, key: string, content = contentOf(file)): HookSource => ({
    scope: 'plugin',
    owner: name,
    pluginRoot: root,
    file,
    key: `${id}:${key}`,
    content,
    offBecause,
  });
  const inFile = (relative: string): HookSource => source(path.join(root, relative), path.posix.normalize(relative));
  const manifest = MANIFEST_FOLDERS.map((folder) => path.join(root, folder, 'plugin.json')).find(isFile);
  const declared = [manifest && contentOf(manifest)['hooks']].flat().flatMap((hooks, index) => {
    if (isObject(hooks)) return source(manifest!, `plugin.json#hooks[${index}]`, hooks);
    const isInPlugin = typeof hooks === 'string' && hooks.startsWith('./') && !hooks.split(/[\\/]/).includes('..');
    return isInPlugin ? inFile(hooks) : [];
  });
  return declared.length > 0 ? declared : [inFile('hooks/hooks.json')];
}
