import {type Facet} from '../facet.js';

export const costFacets = {
  toolUsage: {load: async () => (await import('./tool-slices.js')).toolSlices},
  context: {load: async () => (await import('../context/context-facet.js')).contextFacet},
} satisfies Record<string, Facet>;
