import {type Facet} from '../facet.js';

export const hookFacets = {
  hooks: {usesConfiguration: true, load: async () => (await import('./hook-tallies.js')).hookTallies},
  hookRuns: {usesConfiguration: true, isLazy: true, load: async () => (await import('./run-records.js')).runRecords},
  health: {usesConfiguration: true, load: async () => (await import('../findings/session-health.js')).sessionHealth},
} satisfies Record<string, Facet>;
