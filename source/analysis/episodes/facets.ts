import {type Facet} from '../facets.js';

export const episodeFacets = {} satisfies Record<string, Facet>;
