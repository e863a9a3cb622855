import {type Format} from '../format.js';
import {conventions} from './conventions.js';
import {claudeHookRules} from './hook-rules.js';
import {companionsOf, rolesIn} from './layout.js';
import {defaultRoots, sideRoots} from './places.js';
import {runningClients, wouldReport} from './running.js';

export const claudeFormat: Format = {
  client: 'claude-code',
  title: 'Claude Code',
  roots: defaultRoots,
  sideRoots,
  rolesIn,
  companionsOf,
  resume: (sessionId, isFork) => ({
    command: 'claude',
    args: ['--resume', sessionId, ...(isFork ? ['--fork-session'] : [])],
  }),
  openSettings: async (options) => new (await import('./settings/reader.js')).ConfigurationReader(options),
  conventions,
  hookRules: claudeHookRules,
  remedies: async () => (await import('./remedies.js')).claudeRemedies,
  running: runningClients,
  wouldReport,
};
