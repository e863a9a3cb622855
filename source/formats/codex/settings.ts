import {existsSync} from 'node:fs';
import {devNull, homedir} from 'node:os';
import path from 'node:path';
import {parse as parseToml} from 'smol-toml';
import {foldersUpToCheckout, mainCheckout} from '../../base/files/checkout.js';
import {isFile, isLocalPath, namesIn} from '../../base/files/folders.js';
import {isObject, readJsonFile, readTextFile, type JsonObject} from '../../base/files/json.js';
import {describeError} from '../../base/input-error.js';
import {
  type Configuration,
  type ConfigurationOptions,
  type Definition,
  type SettingsProblem,
} from '../configuration.js';
import {type SettingsReader} from '../format.js';
import {declaredName, frontmatterText} from '../frontmatter.js';
import {objectAt} from '../input-fields.js';
import {readHookSource, type HookSource} from './hook-file.js';
import {codexHome, managedFolder} from './places.js';
import {hookSourcesOf, pluginsOf} from './plugins.js';

type SettingsFile = {readonly content: JsonObject; readonly problems: readonly SettingsProblem[]};

function readSettingsFile(file: string): SettingsFile {
  const problems: SettingsProblem[] = [];
  let content: unknown;
  try {
    content = file.endsWith('.json') ? readJsonFile(file, problems) : parseToml(readTextFile(file, problems) ?? '');
  } catch (error) {
    problems.push({file, message: `not valid TOML: ${describeError(error).split('\n', 1)[0]}`});
  }
  if (content !== undefined && !isObject(content)) problems.push({file, message: 'not a JSON object'});
  return {
    content: isObject(content) ? content : {},
    problems: problems.map((problem) => ({...problem, refusesFile: true})),
  };
}

const filesIn = (folder: string): string[] => ['hooks.json', 'config.toml'].map((name) => path.join(folder, name));

const skillsIn = (folder: string, origin: Pick<Definition, 'scope' | 'pluginRoot'>, prefix = ''): Definition[] =>
  namesIn(path.join(folder, 'skills')).flatMap((name): Definition[] => {
    const file = path.join(folder, 'skills', name, 'SKILL.md');
    if (!isFile(file)) return [];
    const called = prefix + (declaredName(frontmatterText(file, [])) ?? name);
    return [{kind: 'skill', name: called, alias: called === name ? undefined : name, file, ...origin}];
  });

/** Reads each file once, however many projects share it. */
export class CodexSettings implements SettingsReader {
  readonly #options: ConfigurationOptions;
  readonly #files = new Map<string, SettingsFile>();
  readonly #projects = new Map<string, Configuration>();

  constructor(options: ConfigurationOptions) {
    this.#options = options;
  }

  forProject(project: string | undefined, configFolder?: string): Promise<Configuration> {
    const folder = project && (this.#options.projectFolders?.[project] ?? project);
    const root = folder && isLocalPath(folder) && existsSync(folder) ? folder : undefined;
    // Folders that the caller chose stand in for all of the user's own.
    const fallback = this.#options.configFolders ? (configFolder ?? devNull) : codexHome();
    const home = configFolder && filesIn(configFolder).some(isFile) ? configFolder : fallback;
    return Promise.resolve(this.#projects.getOrInsertComputed(`${home}\0${root}`, () => this.#read(home, root)));
  }

  #read(home: string, root: string | undefined): Configuration {
    const problems = new Set<SettingsProblem>();
    const contentOf = (file: string): JsonObject => {
      const read = this.#files.getOrInsertComputed(file, () => readSettingsFile(file));
      for (const problem of read.problems) problems.add(problem);
      return read.content;
    };
    const config = contentOf(path.join(home, 'config.toml'));
    const {hooks = true, codex_hooks: oldSwitch = true} = objectAt(config, 'features');
    const hooksOffBecause = hooks && oldSwitch ? undefined : 'config.toml sets features.hooks to false';
    const sourcesIn = (folder: string, scope: HookSource['scope'], offBecause = hooksOffBecause): HookSource[] =>
      filesIn(folder).map((file) => ({scope, file, content: contentOf(file), offBecause}));

    const folders = root ? foldersUpToCheckout(root).reverse() : [];
    const isTrusted = [...folders, (root && mainCheckout(root)) ?? ''].some(
      (folder) => objectAt(objectAt(config, 'projects'), folder)['trust_level'] === 'trusted',
    );
    const projectFolders = folders.map((folder) => path.join(folder, '.codex')).filter((folder) => folder !== home);
    const plugins = pluginsOf(home, config);
    const sources = [
      ...sourcesIn(managedFolder(this.#options.managedFolder), 'managed'),
      ...sourcesIn(home, 'user'),
      ...projectFolders.flatMap((folder) =>
        sourcesIn(folder, 'project', isTrusted ? undefined : 'Codex does not trust the project'),
      ),
      ...plugins.flatMap((plugin) => hookSourcesOf(plugin, contentOf, hooksOffBecause)),
    ];
    const faults: SettingsProblem[] = [];
    const all = sources.flatMap((source) =>
      readHookSource(source, objectAt(objectAt(config, 'hooks'), 'state'), faults),
    );
    return {
      localRoot: root,
      handlers: all.filter(({offBecause}) => !offBecause),
      disabled: all.filter(({offBecause}) => offBecause),
      hooksOffBecause,
      definitions: [
        ...[home, ...(this.#options.configFolders ? [] : [path.join(homedir(), '.agents')])].flatMap((folder) =>
          skillsIn(folder, {scope: 'user'}),
        ),
        ...[
          ...projectFolders,
          ...folders.filter((folder) => folder !== homedir()).map((folder) => path.join(folder, '.agents')),
        ].flatMap((folder) => skillsIn(folder, {scope: 'project'})),
        ...plugins.flatMap(({name, root: pluginRoot}) =>
          skillsIn(pluginRoot, {scope: 'plugin', pluginRoot}, `${name}:`),
        ),
      ],
      cleanupPeriodDays: Infinity,
      problems: [...problems, ...faults],
    };
  }
}
