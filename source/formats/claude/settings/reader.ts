import {existsSync} from 'node:fs';
import path from 'node:path';
import {isLocalPath, modifiedTime, namesIn} from '../../../base/files/folders.js';
import {readJsonFile} from '../../../base/files/json.js';
import {InputError, type Problem} from '../../../base/input-error.js';
import {NO_CONFIGURATION, type Configuration, type ConfigurationOptions, type Definition} from '../../configuration.js';
import {readHandlers, type Handler, type Scope} from '../../hooks/handlers.js';
import {configFolders, managedFolder} from '../places.js';
import {listDefinitions, readDefinitionHandlers} from './definitions.js';
import {listPlugins, readPluginHandlers, type Plugin} from './plugins.js';
import {settingsSchema, type Settings} from './settings-schema.js';

type Layer = {
  readonly scope?: Scope;
  readonly settings?: Settings;
  readonly handlers: readonly Handler[];
  readonly definitions: readonly Definition[];
  readonly problems: readonly Problem[];
};

function settingsLayer(scope: Scope, file: string): Layer {
  const problems: Problem[] = [];
  const value = readJsonFile(file, problems);
  const settings = value === undefined ? undefined : settingsSchema.safeParse(value).data;
  if (value !== undefined && !settings) problems.push({file, message: 'not a JSON object'});
  const handlers = settings
    ? readHandlers(settings.hooks, {scope, file, modifiedAt: modifiedTime(file)}, problems)
    : [];
  return {scope, settings, handlers, definitions: [], problems};
}

async function definitionsLayer(definitions: Definition[], plugin?: Plugin): Promise<Layer> {
  const problems: Problem[] = [];
  const declared = await Promise.all(definitions.map((definition) => readDefinitionHandlers(definition, problems)));
  return {
    handlers: [...(plugin ? readPluginHandlers(plugin, problems) : []), ...declared.flat()],
    definitions,
    problems,
  };
}

function gitRoot(folder: string): string | undefined {
  if (existsSync(path.join(folder, '.git'))) return folder;
  return path.dirname(folder) === folder ? undefined : gitRoot(path.dirname(folder));
}

/** Reads each file once, however many projects share it. Make a new one to see later edits. */
export class ConfigurationReader {
  readonly #options: ConfigurationOptions;
  readonly #configFolders: readonly string[];
  readonly #layers = new Map<string, Layer | Promise<Layer>>();
  readonly #projects = new Map<string, Promise<Configuration>>();
  readonly #managedFiles: readonly string[];
  readonly #plugins: readonly Plugin[];
  readonly #pluginProblems: Problem[] = [];

  constructor(options: ConfigurationOptions = {}) {
    const missing = options.settingsFiles?.find((file) => !existsSync(file));
    if (missing) throw new InputError(`${missing}: no such file or folder`);
    this.#options = options;
    this.#configFolders = options.configFolders ?? configFolders();
    this.#plugins = this.#configFolders.flatMap((folder) => listPlugins(folder, this.#pluginProblems));
    const managed = options.managedFolder ?? managedFolder();
    const dropIns = namesIn(path.join(managed, 'managed-settings.d')).filter((name) => name.endsWith('.json'));
    this.#managedFiles = [
      path.join(managed, 'managed-settings.json'),
      ...dropIns.map((name) => path.join(managed, 'managed-settings.d', name)),
    ];
  }

  forProject(project: string | undefined): Promise<Configuration> {
    const folder = project && (this.#options.projectFolders?.[project] ?? project);
    const root = folder && isLocalPath(folder) && existsSync(folder) ? folder : '';
    if (!this.#projects.has(root)) this.#projects.set(root, this.#read(root || undefined));
    return this.#projects.get(root)!;
  }

  #once(key: string, read: () => Layer | Promise<Layer>): Layer | Promise<Layer> {
    if (!this.#layers.has(key)) this.#layers.set(key, read());
    return this.#layers.get(key)!;
  }

  /** From the weakest to the strongest. */
  #settingsFiles(root: string | undefined): Array<[Scope, string]> {
    const localRoots = root ? [gitRoot(root) ?? root, root] : [];
    const files: Array<[Scope, readonly string[]]> = [
      ['user', this.#configFolders.map((folder) => path.join(folder, 'settings.json'))],
      ['project', root ? [path.join(root, '.claude', 'settings.json')] : []],
      ['local', localRoots.map((folder) => path.join(folder, '.claude', 'settings.local.json'))],
      ['flag', (this.#options.settingsFiles ?? []).map((file) => path.resolve(file))],
      ['managed', this.#managedFiles],
    ];
    return files.flatMap(([scope, paths]) => paths.map((file): [Scope, string] => [scope, file]));
  }

  async #read(root: string | undefined): Promise<Configuration> {
    // A session started in the home folder meets the user's files a second time, as the project's.
    const unique = (layers: Array<Layer | Promise<Layer>>): Promise<Layer[]> => Promise.all(new Set(layers));
    const settings = await unique(
      this.#settingsFiles(root).map(([scope, file]) => this.#once(file, () => settingsLayer(scope, file))),
    );
    const strongest = <Value>(pick: (from: Settings) => Value, layers = settings): Value | undefined =>
      layers.map((layer) => layer.settings && pick(layer.settings)).findLast((value) => (value ?? null) !== null);

    const plugins = new Map(
      this.#plugins
        .filter(({id, project}) => strongest((from) => from.enabledPlugins?.[id]) && (!project || project === root))
        .map((plugin) => [plugin.id, plugin]),
    );
    const home = (folder: string, scope: 'user' | 'project'): Layer | Promise<Layer> =>
      this.#once(folder, () => definitionsLayer(listDefinitions(folder, {scope})));
    const extensions = await unique([
      ...this.#configFolders.map((folder) => home(folder, 'user')),
      ...(root ? [home(path.join(root, '.claude'), 'project')] : []),
      ...[...plugins.values()].map((plugin) =>
        this.#once(plugin.root, () => {
          const where = {scope: 'plugin', prefix: `${plugin.name}:`, pluginRoot: plugin.root} as const;
          return definitionsLayer(listDefinitions(plugin.root, where), plugin);
        }),
      ),
    ]);

    const managed = settings.filter(({scope}) => scope === 'managed');
    const isEnabled = ({scope}: Handler): boolean =>
      scope === 'managed'
        ? !strongest((from) => from.disableAllHooks, managed)
        : !strongest((from) => from.disableAllHooks) && !strongest((from) => from.allowManagedHooksOnly, managed);
    const layers = [...settings, ...extensions];
    const handlers = layers.flatMap((layer) => layer.handlers);
    return {
      localRoot: root,
      handlers: handlers.filter(isEnabled),
      disabled: handlers.filter((handler) => !isEnabled(handler)),
      definitions: layers.flatMap((layer) => layer.definitions),
      cleanupPeriodDays: strongest((from) => from.cleanupPeriodDays) ?? NO_CONFIGURATION.cleanupPeriodDays,
      problems: [...this.#pluginProblems, ...layers.flatMap((layer) => layer.problems)],
    };
  }
}
