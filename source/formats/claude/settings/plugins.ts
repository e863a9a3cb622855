import {existsSync} from 'node:fs';
import path from 'node:path';
import {asString, isObject, readJsonFile, type JsonObject} from '../../../base/files/json.js';
import {type Problem} from '../../../base/input-error.js';
import {markdownAt, skillAt, skillsIn, subfoldersOf, type Listed} from './definitions.js';
import {acceptHooks, readHookFile, type HookFile} from './hook-file.js';

export type Plugin = {
  /** `name@marketplace`, as `enabledPlugins` has it. */
  readonly id: string;
  readonly root: string;
  /** An installed plugin is off until it is enabled. One that was dropped into a folder is on until it is disabled. */
  readonly source: 'installed' | 'skills-dir' | 'synced';
  /** Set when it was installed for one project only. */
  readonly project?: string;
};

const manifestFile = (root: string): string => path.join(root, '.claude-plugin', 'plugin.json');

function manifestOf(root: string, problems: Problem[]): JsonObject {
  const manifest = readJsonFile(manifestFile(root), problems);
  return isObject(manifest) ? manifest : {};
}

export const nameOfPlugin = ({id}: Plugin): string => id.replace(/@[^@]*$/, '');

/** What claude.ai syncs lies directly in `synced`, or in a folder for each account. */
export const syncedFolders = (parent: string): string[] =>
  subfoldersOf(path.join(parent, 'synced')).flatMap((folder) =>
    skillAt(folder).length > 0 || existsSync(manifestFile(folder)) ? folder : subfoldersOf(folder),
  );

const pluginsAmong = (folders: readonly string[], source: Plugin['source']): Plugin[] =>
  folders
    .filter((root) => existsSync(manifestFile(root)))
    .map((root) => ({id: `${asString(manifestOf(root, [])['name']) ?? path.basename(root)}@${source}`, root, source}));

/** The plugins inside the `skills` of a config folder or of a project's `.claude`. */
export const pluginsInSkills = (root: string): Plugin[] =>
  pluginsAmong(subfoldersOf(path.join(root, 'skills')), 'skills-dir');

function installedPlugins(configFolder: string, problems: Problem[]): Plugin[] {
  const file = path.join(configFolder, 'plugins', 'installed_plugins.json');
  const list = readJsonFile(file, problems);
  const installed = isObject(list) && isObject(list['plugins']) ? list['plugins'] : {};
  return Object.entries(installed).flatMap(([id, installations]) =>
    [installations].flat().flatMap((value): Plugin[] => {
      const {installPath: root, projectPath} = isObject(value) ? value : ({} as JsonObject);
      if (typeof root === 'string') return [{id, root, source: 'installed', project: asString(projectPath)}];
      problems.push({file, message: `plugin ${id} has no installPath`});
      return [];
    }),
  );
}

/** A config folder's plugins, enabled or not. Of two with one name, the later wins. */
export const listPlugins = (configFolder: string, problems: Problem[]): Plugin[] => [
  ...pluginsAmong(syncedFolders(path.join(configFolder, 'plugins')), 'synced'),
  ...pluginsInSkills(configFolder),
  ...installedPlugins(configFolder, problems),
];

/** The paths under a manifest's key, which is one path or a list. */
const pathsAt = (root: string, value: unknown): string[] =>
  [value].flat().flatMap((item) => (typeof item === 'string' ? path.resolve(root, item) : []));

/** A manifest's `skills` add to the default folder. Its `commands` and `agents` replace theirs. */
function definitionsOf({root, source}: Plugin, manifest: JsonObject): Listed[] {
  const skills = [
    ...skillsIn(path.join(root, 'skills')),
    ...pathsAt(root, manifest['skills']).flatMap((folder) => [...skillAt(folder), ...skillsIn(folder)]),
  ];
  // Inside `skills`, the root's SKILL.md is an ordinary skill, and is listed there.
  if (skills.length === 0 && source !== 'skills-dir') skills.push(...skillAt(root));
  const markdown = (['command', 'agent'] as const).flatMap((kind) =>
    pathsAt(root, manifest[`${kind}s`] ?? `${kind}s`).flatMap((place) => markdownAt(kind, place)),
  );
  return [...new Map([...skills, ...markdown].map((listed) => [listed.file, listed])).values()];
}

/** Its hooks come from `hooks/hooks.json` and from the manifest's `hooks`, which is a path, a list or inline. */
export function readPlugin(plugin: Plugin, problems: Problem[]): {hookFiles: HookFile[]; listed: Listed[]} {
  const {root} = plugin;
  const manifest = manifestOf(root, problems);
  const origin = {scope: 'plugin', owner: nameOfPlugin(plugin), pluginRoot: root} as const;
  const files = new Set([path.resolve(root, 'hooks', 'hooks.json'), ...pathsAt(root, manifest['hooks'])]);
  const inline = [manifest['hooks']].flat().filter(isObject);
  return {
    hookFiles: [
      ...[...files].map((file) => readHookFile({...origin, file})),
      ...inline.map((hooks) => acceptHooks(hooks, {...origin, file: manifestFile(root)})),
    ],
    listed: definitionsOf(plugin, manifest),
  };
}
