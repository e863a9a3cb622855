import {type Format} from '../format.js';
import {codexHookRules} from './hook-rules.js';
import {companionsOf, rolesIn} from './layout.js';
import {defaultRoots, sideRoots} from './places.js';
import {runningClients, wouldReport} from './running.js';

export const codexFormat: Format = {
  client: 'codex',
  title: 'Codex',
  roots: defaultRoots,
  sideRoots,
  rolesIn,
  companionsOf,
  resume: (sessionId, isFork) => ({command: 'codex', args: [isFork ? 'fork' : 'resume', sessionId]}),
  openSettings: async (options) => new (await import('./settings.js')).CodexSettings(options),
  forksShareNoIds: true,
  hookRules: codexHookRules,
  remedies: async () => (await import('./remedies.js')).codexRemedies,
  running: runningClients,
  wouldReport,
};
