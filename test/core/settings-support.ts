import {ConfigurationReader} from '../../source/formats/claude/settings/reader.js';
import {type Configuration, type ConfigurationOptions} from '../../source/formats/configuration.js';
import {type Fields} from '../support/records.js';
import {inHome, inProject, writeLines} from '../support/world.js';

export const onStop = (...handlers: Array<string | Fields>): Fields => ({
  hooks: {
    Stop: [
      {hooks: handlers.map((handler) => (typeof handler === 'string' ? {type: 'command', command: handler} : handler))},
    ],
  },
});
export const put = (file: string, value: Fields | string): string => writeLines(file, [value]);
export const userFile = (): string => inHome('.claude', 'settings.json');
export const projectFile = (): string => inProject('.claude', 'settings.json');
export const managedFile = (): string => inHome('managed', 'managed-settings.json');

export const configuration = (project = inProject(), options?: ConfigurationOptions): Promise<Configuration> =>
  new ConfigurationReader(options).forProject(project);
export const running = async (project?: string, options?: ConfigurationOptions): Promise<string[]> =>
  (await configuration(project, options)).handlers.map(({scope, command}) => `${scope} ${command}`);
