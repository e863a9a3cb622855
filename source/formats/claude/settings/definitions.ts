import path from 'node:path';
import {modifiedTime, namesIn, namesUnder} from '../../../base/files/folders.js';
import {readTextFile} from '../../../base/files/json.js';
import {describeError, type Problem} from '../../../base/input-error.js';
import {type Definition} from '../../configuration.js';
import {readHandlers, type Handler} from '../../hooks/handlers.js';
import {frontmatterSchema} from './settings-schema.js';

export type Frontmatter = {readonly name?: string; readonly description: string; readonly hooks?: unknown};

type Home = Pick<Definition, 'scope' | 'pluginRoot'> & {readonly prefix?: string};

/** Lists the definitions under a config folder, a project's `.claude` or a plugin, by path alone. */
export function listDefinitions(root: string, {prefix = '', ...home}: Home): Definition[] {
  const skills = namesIn(path.join(root, 'skills')).flatMap((name): Definition[] => {
    const file = path.join(root, 'skills', name, 'SKILL.md');
    return namesIn(path.dirname(file)).includes('SKILL.md')
      ? [{...home, kind: 'skill', name: prefix + name, file}]
      : [];
  });
  const markdown = (kind: 'command' | 'agent'): Definition[] =>
    namesUnder(path.join(root, `${kind}s`))
      .filter((parts) => parts.at(-1)!.endsWith('.md'))
      .map((parts) => {
        // Subfolders only sort a user's or a project's agents. Elsewhere they are part of the name.
        const name = (kind === 'agent' && !prefix ? parts.slice(-1) : parts).join(':').slice(0, -3);
        return {...home, kind, name: prefix + name, file: path.join(root, `${kind}s`, ...parts)};
      });
  return [...skills, ...markdown('command'), ...markdown('agent')];
}

const frontmatterText = (file: string, problems: Problem[]): string =>
  /^\s*---\n(.*?)\n---/s.exec(readTextFile(file, problems)?.replaceAll('\r\n', '\n') ?? '')?.[1] ?? '';

async function parseFrontmatter(source: string, file: string, problems: Problem[]): Promise<Frontmatter> {
  const {parse} = await import('yaml');
  try {
    // Claude Code accepts a bare one-line description with colons in it, which YAML does not.
    const repaired = source.replace(
      /^(description|argument-hint):[ \t]+([^"'|>\s].*)$(?!\n[ \t])/gm,
      (_line, key: string, value: string) => `${key}: ${JSON.stringify(value)}`,
    );
    const fields = frontmatterSchema.safeParse(parse(repaired, {logLevel: 'error'})).data;
    return {name: fields?.name ?? undefined, description: fields?.description ?? '', hooks: fields?.hooks};
  } catch (error) {
    problems.push({file, message: `frontmatter is not valid YAML: ${describeError(error).split('\n')[0]}`});
    return {description: ''};
  }
}

export const readFrontmatter = (file: string, problems: Problem[]): Promise<Frontmatter> =>
  parseFrontmatter(frontmatterText(file, problems), file, problems);

/** The hooks that a skill or an agent declares. Most have none, and are not parsed. */
export async function readDefinitionHandlers(definition: Definition, problems: Problem[]): Promise<Handler[]> {
  const {file, kind, pluginRoot} = definition;
  const source = frontmatterText(file, problems);
  if (!/^hooks:/m.test(source)) return [];
  const {name, hooks} = await parseFrontmatter(source, file, problems);
  const isAgent = kind === 'agent';
  const owner = isAgent && name ? definition.name.replace(/[^:]*$/, () => name) : definition.name;
  const origin = {scope: isAgent ? 'agent' : 'skill', file, modifiedAt: modifiedTime(file), owner, pluginRoot} as const;
  return readHandlers(hooks, origin, problems).map((handler) =>
    isAgent && handler.event === 'Stop' ? {...handler, event: 'SubagentStop'} : handler,
  );
}
