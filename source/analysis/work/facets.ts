import {type Facet} from '../facet.js';

export const workFacets = {
  work: {isLazy: true, load: async () => (await import('./work.js')).workOf},
  changedPaths: {load: async () => (await import('./changed-paths.js')).changedPathsOf},
} satisfies Record<string, Facet>;
