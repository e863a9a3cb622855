import {type Session} from '../session/model.js';
import {episodeFacets} from './episodes/facets.js';
import {type Facet, type FacetContext} from './facet.js';
import {hookFacets} from './hooks/facets.js';

export type {Countable, Facet, FacetContext} from './facet.js';

/** Each facet's code is loaded only when a session has to be read. */
export const facets = {
  summary: {load: async () => (await import('./summary.js')).summarise},
  placement: {load: async () => (await import('./forks.js')).placementOf},
  landmarks: {load: async () => (await import('./landmarks.js')).landmarksOf},
  usage: {load: async () => (await import('./usage/usage-slices.js')).usageSlices},
  ...hookFacets,
  ...episodeFacets,
} satisfies Record<string, Facet>;

export type FacetName = keyof typeof facets;
export type FacetValue<Name extends FacetName> = ReturnType<Awaited<ReturnType<(typeof facets)[Name]['load']>>>;

export const usesConfiguration = (name: FacetName): boolean => (facets[name] as Facet).usesConfiguration ?? false;

export async function computeFacet<Name extends FacetName>(
  name: Name,
  session: Session,
  context: FacetContext,
): Promise<FacetValue<Name>> {
  return (await (facets[name] as Facet).load())(session, context) as FacetValue<Name>;
}
