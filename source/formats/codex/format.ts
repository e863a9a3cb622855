import {NO_CONFIGURATION} from '../configuration.js';
import {type Format} from '../format.js';
import {companionsOf, rolesIn} from './layout.js';
import {defaultRoots} from './places.js';

export const codexFormat: Format = {
  client: 'codex',
  title: 'Codex',
  roots: defaultRoots,
  rolesIn,
  companionsOf,
  resume: (sessionId, isFork) => ({command: 'codex', args: [isFork ? 'fork' : 'resume', sessionId]}),
  openSettings: () => Promise.resolve({forProject: () => Promise.resolve(NO_CONFIGURATION)}),
  remedies: async () => (await import('./remedies.js')).codexRemedies,
};
