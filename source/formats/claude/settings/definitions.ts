import path from 'node:path';
import {isFile, namesIn, namesUnder} from '../../../base/files/folders.js';
import {type Problem} from '../../../base/input-error.js';
import {type Definition} from '../../configuration.js';
import {declaredName, frontmatterText, parseFrontmatter} from '../../frontmatter.js';
import {acceptHooks, type HookFile} from './hook-file.js';

/** A definition as its path names it, without its plugin's name. */
export type Listed = Pick<Definition, 'kind' | 'name' | 'file'>;

export type Home = Pick<Definition, 'scope' | 'pluginRoot'> & {readonly plugin?: string};

/** The skill that a folder holds, if it holds one. */
export function skillAt(folder: string): Listed[] {
  const isSkill = namesIn(folder).includes('SKILL.md');
  return isSkill ? [{kind: 'skill', name: path.basename(folder), file: path.join(folder, 'SKILL.md')}] : [];
}

export const subfoldersOf = (folder: string): string[] => namesIn(folder).map((name) => path.join(folder, name));

export const skillsIn = (folder: string): Listed[] => subfoldersOf(folder).flatMap(skillAt);

/** One Markdown file, or those at any depth of a folder. Subfolders are part of the name. */
export function markdownAt(kind: 'command' | 'agent', place: string): Listed[] {
  const [folder, found] = isFile(place) ? [path.dirname(place), [[path.basename(place)]]] : [place, namesUnder(place)];
  return found
    .filter((parts) => parts.at(-1)!.endsWith('.md'))
    .map((parts) => ({kind, name: parts.join(':').slice(0, -'.md'.length), file: path.join(folder, ...parts)}));
}

/** The definitions under a config folder or a project's `.claude`. */
export const listDefinitions = (root: string): Listed[] => [
  ...skillsIn(path.join(root, 'skills')),
  ...markdownAt('command', path.join(root, 'commands')),
  ...markdownAt('agent', path.join(root, 'agents')),
];

function namesOf(
  {kind, name}: Listed,
  declared: string | undefined,
  plugin?: string,
): Pick<Definition, 'name' | 'alias'> {
  const inPlugin = (own: string): string => (!plugin || own.startsWith(`${plugin}:`) ? own : `${plugin}:${own}`);
  if (kind === 'agent' && !plugin) return {name: declared ?? name.split(':').at(-1)!};
  if (kind === 'command' || !declared || declared === name) return {name: inPlugin(name)};
  if (kind === 'agent') return {name: inPlugin(name.replace(/[^:]*$/, () => declared))};
  return plugin ? {name: inPlugin(declared), alias: inPlugin(name)} : {name, alias: declared};
}

/** Gives a definition the name that Claude Code calls it by, and reads its hooks. Most have none, and are not parsed. */
export async function readDefinition(
  listed: Listed,
  {plugin, ...home}: Home,
): Promise<HookFile & {readonly definitions: Definition[]}> {
  const {kind, file} = listed;
  const problems: Problem[] = [];
  const source = frontmatterText(file, problems);
  const {name, alias} = namesOf(listed, declaredName(source), plugin);
  const isAgent = kind === 'agent';
  // Claude Code ignores the hooks of a plugin's agent.
  const hasHooks = /^hooks:/m.test(source) && !(isAgent && plugin);
  const hooks = hasHooks ? (await parseFrontmatter(source, file, problems)).hooks : undefined;
  const read = acceptHooks(hooks, {
    scope: isAgent ? 'agent' : 'skill',
    file,
    owner: name,
    ownerAlias: alias,
    pluginRoot: home.pluginRoot,
  });
  return {
    definitions: [{...home, kind, name, alias, file}],
    handlers: read.handlers.map((own) => (isAgent && own.event === 'Stop' ? {...own, event: 'SubagentStop'} : own)),
    disabled: read.disabled,
    problems: [...problems, ...read.problems],
  };
}
