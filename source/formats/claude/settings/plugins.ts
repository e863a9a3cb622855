import path from 'node:path';
import {modifiedTime} from '../../../base/files/folders.js';
import {isObject, readJsonFile} from '../../../base/files/json.js';
import {type Problem} from '../../../base/input-error.js';
import {readHandlers, type Handler} from '../../hooks/handlers.js';
import {installationSchema, installedPluginsSchema} from './settings-schema.js';

export type Plugin = {
  /** `name@marketplace`, as `enabledPlugins` has it. */
  readonly id: string;
  readonly name: string;
  readonly root: string;
  /** Set when it was installed for one project only. */
  readonly project?: string;
};

export function listPlugins(configFolder: string, problems: Problem[]): Plugin[] {
  const file = path.join(configFolder, 'plugins', 'installed_plugins.json');
  const installed = installedPluginsSchema.safeParse(readJsonFile(file, problems)).data?.plugins ?? {};
  return Object.entries(installed).flatMap(([id, installations]) =>
    [installations].flat().flatMap((value) => {
      const found = installationSchema.safeParse(value).data;
      if (found)
        return {id, name: id.replace(/@[^@]*$/, ''), root: found.installPath, project: found.projectPath ?? undefined};
      problems.push({file, message: `plugin ${id} has no installPath`});
      return [];
    }),
  );
}

/** From `hooks/hooks.json` and from the manifest's `hooks`, which is a path, a list or inline. */
export function readPluginHandlers({name, root}: Plugin, problems: Problem[]): Handler[] {
  const manifestFile = path.join(root, '.claude-plugin', 'plugin.json');
  const manifest = readJsonFile(manifestFile, problems);
  const declared: unknown[] = [isObject(manifest) ? (manifest['hooks'] ?? []) : []].flat();
  const sources = new Set(
    ['hooks/hooks.json', ...declared].map((source) => (typeof source === 'string' ? path.join(root, source) : source)),
  );
  return [...sources].flatMap((source) => {
    const file = typeof source === 'string' ? source : manifestFile;
    const value = typeof source === 'string' ? readJsonFile(source, problems) : source;
    if (value === undefined) return [];
    const hooks = isObject(value) && 'hooks' in value ? value['hooks'] : value;
    const origin = {scope: 'plugin', file, modifiedAt: modifiedTime(file), owner: name, pluginRoot: root} as const;
    return readHandlers(hooks, origin, problems);
  });
}
