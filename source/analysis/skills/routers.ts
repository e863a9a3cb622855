import * as z from 'zod/mini';
import {type Problem} from '../../base/input-error.js';
import {type Configuration, type Definition} from '../../formats/configuration.js';
import {readFrontmatter, type Frontmatter} from '../../formats/frontmatter.js';
import {projectFile, readOptionFile} from '../episodes/option-files.js';
import {Router, type Bundle, type RouterConfig} from './router.js';
import {triggersIn, whenToUse} from './triggers.js';

const names = z._default(z.array(z.string()), []);
const bundleSchema = z.object({
  skills: names,
  optional: names,
  keywords: names,
  weighted_keywords: z._default(z.record(z.string(), z.number()), {}),
  utterances: names,
});
const configSchema = z.object({
  min_score: z._default(z.number(), 1),
  max_bundles: z._default(z.number(), 3),
  bundles: z.record(z.string(), z.unknown()),
});

// A declared trigger is enough by itself. A common word that happens to be a skill's name is not.
const INSTALLED = {minScore: 2, maxBundles: 3};

function readRouterConfig(file: string, problems: Problem[]): RouterConfig | undefined {
  const config = readOptionFile(file, configSchema, 'a router config with bundles', problems);
  if (!config) return undefined;
  const bundles = Object.entries(config.bundles).flatMap(([name, value]): Bundle[] => {
    const {data, error} = bundleSchema.safeParse(value);
    if (!data) {
      problems.push({file, message: `bundle ${[name, ...error.issues[0]!.path].join('.')} has the wrong type`});
      return [];
    }
    const plain = data.keywords.map((keyword) => [keyword, 1] as const);
    return [{...data, name, keywords: [...plain, ...Object.entries(data.weighted_keywords)]}];
  });
  return {file, bundles, minScore: config.min_score, maxBundles: config.max_bundles};
}

/** The nearest project's config comes before the user's, whose folder is listed first. */
const routerConfigIn = (homes: readonly string[]): string | undefined =>
  [...homes.slice(1), homes[0]].map((home) => projectFile(home, 'skills', 'skill-router-config.json')).find(Boolean);

/** Each project's router. Projects with the same bundles share one. */
export class Routers {
  readonly #file: string | undefined;
  readonly #problems: Problem[];
  readonly #configured = new Map<string, Router | null>();
  readonly #installed = new Map<string, Promise<Router>>();
  readonly #frontmatter = new Map<string, Promise<Frontmatter>>();

  /** `file` is a config in place of the projects' own. */
  constructor(file: string | undefined, problems: Problem[]) {
    this.#file = file;
    this.#problems = problems;
  }

  /** From the router config, else from the installed skills. Absent where there is neither. */
  async forProject({homes = [], definitions}: Configuration): Promise<Router | undefined> {
    const file = this.#file ?? routerConfigIn(homes);
    const configured = file && this.#configured.getOrInsertComputed(file, () => this.#fromFile(file));
    if (configured) return configured;
    const skills = definitions.filter(({kind}) => kind === 'skill');
    const key = skills.map((skill) => skill.file).join('\0');
    return key ? this.#installed.getOrInsertComputed(key, () => this.#fromSkills(skills)) : undefined;
  }

  #fromFile(file: string): Router | null {
    const config = readRouterConfig(file, this.#problems);
    return config ? new Router(config) : null;
  }

  async #fromSkills(skills: readonly Definition[]): Promise<Router> {
    const bundles = new Map<string, Bundle>();
    for (const {name, file} of skills) {
      const {description, triggers} = await this.#frontmatter.getOrInsertComputed(file, () =>
        readFrontmatter(file, this.#problems),
      );
      const text = whenToUse(description);
      const keywords = [...triggers, ...triggersIn(text)].map((trigger) => [trigger, INSTALLED.minScore] as const);
      bundles.set(name, {
        name,
        skills: [name],
        optional: [],
        keywords,
        utterances: [`${name} ${text}`, ...text.split('\n')],
      });
    }
    return new Router({...INSTALLED, bundles: [...bundles.values()]});
  }
}
