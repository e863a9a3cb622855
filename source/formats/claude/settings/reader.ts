import {existsSync} from 'node:fs';
import {homedir} from 'node:os';
import path from 'node:path';
import {foldersUpToCheckout} from '../../../base/files/checkout.js';
import {isLocalPath, namesIn} from '../../../base/files/folders.js';
import {InputError, type Problem} from '../../../base/input-error.js';
import {type Configuration, type ConfigurationOptions, type Definition} from '../../configuration.js';
import {type Scope} from '../../hooks/handlers.js';
import {configFolders, managedFolder} from '../places.js';
import {cleanUpOf} from './clean-up.js';
import {listDefinitions, skillAt} from './definitions.js';
import {localSettingsFiles, projectSettingsFile, userSettingsFile} from './files.js';
import {readHookFile} from './hook-file.js';
import {definitionsLayer, merged, pluginLayer, strongest, type Layer} from './layers.js';
import {listPlugins, nameOfPlugin, pluginsInSkills, syncedFolders, type Plugin} from './plugins.js';
import {switchedOffBy} from './switches.js';

const looksLikeProfile = (folder: string): boolean =>
  ['settings.json', '.claude.json', 'remote-settings.json', 'plugins/installed_plugins.json'].some((name) =>
    existsSync(path.join(folder, name)),
  );

/** Reads each file once, however many projects share it. Make a new one to see later edits. */
export class ConfigurationReader {
  readonly #options: ConfigurationOptions;
  readonly #configFolders: readonly string[];
  readonly #managedFolder: string;
  readonly #profiles = new Map<string | undefined, string>();
  readonly #files = new Map<string, Layer>();
  readonly #layers = new Map<string, Promise<Layer>>();
  readonly #plugins = new Map<string, {plugins: Plugin[]; problems: Problem[]}>();
  readonly #projects = new Map<string, Promise<Configuration>>();

  constructor(options: ConfigurationOptions = {}) {
    const missing = options.settingsFiles?.find((file) => !existsSync(file));
    if (missing) throw new InputError(`${missing}: no such file or folder`);
    this.#options = options;
    this.#configFolders = options.configFolders ?? configFolders();
    this.#managedFolder = options.managedFolder ?? managedFolder();
  }

  /** `configFolder` is where the session's log lies. A folder that only holds logs is taken for a copy of the user's. */
  forProject(project: string | undefined, configFolder?: string): Promise<Configuration> {
    const folder = project && (this.#options.projectFolders?.[project] ?? project);
    const root = folder && isLocalPath(folder) && existsSync(folder) ? folder : undefined;
    const profile = this.#profiles.getOrInsertComputed(configFolder, () => this.#profileFor(configFolder));
    return this.#projects.getOrInsertComputed(`${profile}\0${root}`, () => this.#read(root, profile));
  }

  #profileFor(folder: string | undefined): string {
    const known = this.#configFolders;
    const isProfile = folder && (known.includes(folder) || (!this.#options.configFolders && looksLikeProfile(folder)));
    return isProfile ? folder : (known.find(existsSync) ?? known[0] ?? '');
  }

  #file(scope: Scope, file: string): Layer {
    return this.#files.getOrInsertComputed(`${scope} ${file}`, () => ({...readHookFile({scope, file}), scope, file}));
  }

  /** Settings from the organisation's server replace those on this machine, unless they ask to be merged. */
  #managed(profile: string): Layer[] {
    const remote = this.#file('managed', path.join(profile, 'remote-settings.json'));
    const {settings = {}} = remote;
    if (Object.keys(settings).length > 0 && settings['managedSourcesBehavior'] !== 'merge') return [remote];
    const dropIns = path.join(this.#managedFolder, 'managed-settings.d');
    const files = [
      path.join(this.#managedFolder, 'managed-settings.json'),
      ...namesIn(dropIns).flatMap((name) => (name.endsWith('.json') ? path.join(dropIns, name) : [])),
    ];
    return [...files.map((file) => this.#file('managed', file)), remote];
  }

  /** From the weakest to the strongest. */
  #settings(root: string | undefined, profile: string): Layer[] {
    const user = userSettingsFile(profile);
    // A session started in the home folder meets the user's file a second time, as the project's.
    const project = root && projectSettingsFile(root) !== user ? [projectSettingsFile(root)] : [];
    return [
      this.#file('user', user),
      ...project.map((file) => this.#file('project', file)),
      ...[...new Set(root ? localSettingsFiles(root) : [])].map((file) => this.#file('local', file)),
      ...(this.#options.settingsFiles ?? []).map((file) => this.#file('flag', path.resolve(file))),
      ...this.#managed(profile),
    ];
  }

  #definitions(folder: string, scope: Definition['scope']): Promise<Layer> {
    return this.#layers.getOrInsertComputed(`${scope} ${folder}`, () =>
      definitionsLayer(listDefinitions(folder), {scope}),
    );
  }

  #syncedSkills(profile: string): Promise<Layer> {
    return this.#layers.getOrInsertComputed(`synced ${profile}`, () =>
      definitionsLayer(syncedFolders(path.join(profile, 'skills')).flatMap(skillAt), {scope: 'user'}),
    );
  }

  #pluginsOf(profile: string): {plugins: Plugin[]; problems: Problem[]} {
    return this.#plugins.getOrInsertComputed(profile, () => {
      const problems: Problem[] = [];
      return {plugins: listPlugins(profile, problems), problems};
    });
  }

  async #read(root: string | undefined, profile: string): Promise<Configuration> {
    const settings = this.#settings(root, profile);
    const folders = root ? foldersUpToCheckout(root) : [];
    const projectHomes = folders
      .filter((folder) => folder === root || !`${homedir()}${path.sep}`.startsWith(path.join(folder, path.sep)))
      .map((folder) => path.join(folder, '.claude'))
      .filter((home) => home !== profile && existsSync(home));
    const syncs = (key: string): boolean => strongest(settings, key).value !== false;
    const isEnabled = ({id, source, project}: Plugin): boolean =>
      Boolean(strongest(settings, 'enabledPlugins', id).value ?? source !== 'installed') &&
      (source !== 'synced' || syncs('syncClaudeAiPlugins')) &&
      (!project || folders.includes(project));
    const {plugins, problems} = this.#pluginsOf(profile);
    const enabled = [...projectHomes.flatMap(pluginsInSkills), ...plugins].filter(isEnabled);
    const extensions = await Promise.all([
      this.#definitions(path.join(this.#managedFolder, '.claude'), 'managed'),
      this.#definitions(profile, 'user'),
      ...(syncs('syncClaudeAiSkills') ? [this.#syncedSkills(profile)] : []),
      ...projectHomes.map((home) => this.#definitions(home, 'project')),
      ...[...new Map(enabled.map((plugin) => [nameOfPlugin(plugin), plugin])).values()].map((plugin) =>
        this.#layers.getOrInsertComputed(`${plugin.id} ${plugin.root}`, () => pluginLayer(plugin)),
      ),
    ]);
    const layers = [...settings, ...extensions].map((layer): Layer => {
      const offBecause = layer.handlers.length > 0 && switchedOffBy(layer, settings);
      if (!offBecause) return layer;
      return {
        ...layer,
        handlers: [],
        disabled: [...layer.disabled, ...layer.handlers.map((own) => ({...own, offBecause}))],
      };
    });
    return {
      ...merged([{handlers: [], disabled: [], problems}, ...layers]),
      ...cleanUpOf(profile, settings),
      localRoot: root,
      homes: [profile, ...projectHomes],
      hooksOffBecause: switchedOffBy({scope: 'user'}, settings),
    };
  }
}
