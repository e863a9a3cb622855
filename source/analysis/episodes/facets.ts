import {type Facet} from '../facets.js';

export const episodeFacets = {
  episodes: {usesConfiguration: true, load: async () => (await import('./session-episodes.js')).episodeDigests},
  episodeRecords: {usesConfiguration: true, load: async () => (await import('./session-episodes.js')).episodeRecords},
  prompts: {load: async () => (await import('./prompts.js')).turnPrompts},
  skillTotals: {load: async () => (await import('../skills/uses.js')).useTotals},
  skillUses: {load: async () => (await import('../skills/uses.js')).usesOf},
} satisfies Record<string, Facet>;
