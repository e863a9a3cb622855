import {type Facet} from '../facets.js';

export const hookFacets = {
  hooks: {usesConfiguration: true, load: async () => (await import('./hook-tallies.js')).hookTallies},
  hookRuns: {usesConfiguration: true, load: async () => (await import('./run-records.js')).runRecords},
  health: {usesConfiguration: true, load: async () => (await import('../findings/session-health.js')).sessionHealth},
} satisfies Record<string, Facet>;
