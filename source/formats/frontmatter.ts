import {asString, isObject, readTextFile} from '../base/files/json.js';
import {describeError, type Problem} from '../base/input-error.js';

/** What a skill, a command or a subagent type says about itself. */
export type Frontmatter = {
  /** With its `when_to_use`. */
  readonly description: string;
  /** The words that it declares as its triggers. */
  readonly triggers: readonly string[];
  readonly hooks?: unknown;
};

export const frontmatterText = (file: string, problems: Problem[]): string =>
  /^\s*---\n(.*?)\n---/s.exec(readTextFile(file, problems)?.replaceAll('\r\n', '\n') ?? '')?.[1] ?? '';

/** Read without the YAML parser, which takes longer to load than all the settings take to read. */
export const declaredName = (source: string): string | undefined =>
  /^name:[ \t]*(["']?)([^\s"'|>#].*?)\1(?:[ \t]+#.*)?[ \t]*$/m.exec(source)?.[2];

const listOf = (value: unknown): string[] =>
  (Array.isArray(value) ? value : (asString(value)?.split(',') ?? [])).flatMap((item) => asString(item)?.trim() || []);

export async function parseFrontmatter(source: string, file: string, problems: Problem[]): Promise<Frontmatter> {
  const {parse} = await import('yaml');
  try {
    // The clients accept a bare one-line description with colons in it, which YAML does not.
    const repaired = source.replace(
      /^(description|when_to_use|argument-hint):[ \t]+([^"'|>\s].*)$(?!\n[ \t])/gm,
      (_line, key: string, value: string) => `${key}: ${JSON.stringify(value)}`,
    );
    const parsed: unknown = parse(repaired, {logLevel: 'error'});
    const fields = isObject(parsed) ? parsed : {};
    return {
      description: ['description', 'when_to_use'].flatMap((key) => asString(fields[key]) || []).join(' '),
      triggers: ['triggers', 'trigger', 'keywords'].flatMap((key) => listOf(fields[key])),
      hooks: fields['hooks'],
    };
  } catch (error) {
    problems.push({file, message: `frontmatter is not valid YAML: ${describeError(error).split('\n')[0]}`});
    return {description: '', triggers: []};
  }
}

export const readFrontmatter = (file: string, problems: Problem[]): Promise<Frontmatter> =>
  parseFrontmatter(frontmatterText(file, problems), file, problems);
