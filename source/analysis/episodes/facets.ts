import {type Facet} from '../facet.js';

export const episodeFacets = {
  episodes: {usesConfiguration: true, load: async () => (await import('./session-episodes.js')).episodeDigests},
  episodeRecords: {
    usesConfiguration: true,
    isLazy: true,
    load: async () => (await import('./session-episodes.js')).episodeRecords,
  },
  prompts: {load: async () => (await import('./prompts.js')).turnPrompts},
  hookSets: {load: async () => (await import('./hook-sets.js')).hookSets},
  skillTotals: {load: async () => (await import('../skills/uses.js')).useTotals},
  skillUses: {load: async () => (await import('../skills/uses.js')).usesOf},
  skillAdvice: {load: async () => (await import('../skills/advice.js')).adviceOf},
} satisfies Record<string, Facet>;
