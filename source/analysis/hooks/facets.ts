import {type Facet} from '../facets.js';

export const hookFacets = {} satisfies Record<string, Facet>;
