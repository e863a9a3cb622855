import {type Problem} from '../../base/input-error.js';
import {memoised} from '../../base/memo.js';
import {quickHash} from '../../base/quick-hash.js';
import {type Configuration, type ConfigurationOptions} from '../../formats/configuration.js';
import {type Client} from '../../formats/entry.js';
import {type SettingsReader} from '../../formats/format.js';
import {formatOf} from '../../formats/formats.js';
import {type SettingsOrigin} from '../history.js';

/** Every client's settings, each file read once. Make a new one to see later edits. */
export class Settings {
  readonly options: ConfigurationOptions;
  /** Tells this reading of the settings from others, also on another thread. */
  readonly id: number;
  readonly #readers = new Map<Client, Promise<SettingsReader>>();
  readonly #configurations = new Map<string | undefined, Map<string, Promise<Configuration>>>();
  readonly #problems = new Map<string, Problem>();

  constructor(options: ConfigurationOptions, id = Math.random()) {
    this.options = options;
    this.id = id;
  }

  /** What was wrong with the settings that have been asked for. */
  get problems(): Problem[] {
    return [...this.#problems.values()];
  }

  of(
    project: string | undefined,
    {client = formatOf(undefined).client, configFolder}: SettingsOrigin = {},
  ): Promise<Configuration> {
    const ofProject = this.#configurations.getOrInsertComputed(
      project,
      () => new Map<string, Promise<Configuration>>(),
    );
    return ofProject.getOrInsertComputed(`${client} ${configFolder}`, async () => {
      const reader = await this.#readers.getOrInsertComputed(client, () => formatOf(client).openSettings(this.options));
      const configuration = await reader.forProject(project, configFolder);
      for (const problem of configuration.problems) this.#problems.set(problem.file + problem.message, problem);
      return configuration;
    });
  }
}

const digestOf = memoised(({handlers, localRoot}: Configuration) => ({
  hash: ` ${quickHash(JSON.stringify([localRoot, handlers.map((handler) => ({...handler, modifiedAt: undefined}))]))}`,
  times: [...new Set(handlers.map(({file, modifiedAt}) => `${modifiedAt} ${file}`))].map(Number.parseFloat),
}));

/**
 * All of a configuration that a facet may depend on. Granting a permission rewrites a settings file but leaves this
 * the same, except for the sessions that ended since the file was last written.
 */
export function settingsStamp(configuration: Configuration, endedAt = Infinity): string {
  const {hash, times} = digestOf(configuration);
  let stamp = hash;
  for (const time of times) stamp += time > endedAt ? '+' : '-';
  return stamp;
}
