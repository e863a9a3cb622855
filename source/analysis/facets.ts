import {episodeFacets} from './episodes/facets.js';
import {type Facet} from './facet.js';
import {hookFacets} from './hooks/facets.js';
import {workFacets} from './work/facets.js';
import {costFacets} from './usage/facets.js';

/** Each facet's code is loaded only when a session has to be read. */
export const facets = {
  summary: {load: async () => (await import('./summary.js')).summarise},
  placement: {load: async () => (await import('./forks/place-session.js')).placeSession},
  holdings: {load: async () => (await import('./forks/holdings.js')).holdingsOf},
  landmarks: {load: async () => (await import('./landmarks.js')).landmarksOf},
  usage: {load: async () => (await import('./usage/usage-slices.js')).usageSlices},
  ...costFacets,
  ...workFacets,
  ...hookFacets,
  ...episodeFacets,
} satisfies Record<string, Facet>;

export type FacetName = keyof typeof facets;
export type FacetValue<Name extends FacetName> = ReturnType<Awaited<ReturnType<(typeof facets)[Name]['load']>>>;

export const FACET_NAMES = Object.keys(facets) as FacetName[];

export const facetOf = (name: FacetName): Facet => facets[name];

/** An eighth of a first reading, for reports that few commands ask for. */
const OCCASIONAL: ReadonlySet<FacetName> = new Set(['health', 'context', 'toolUsage']);

/**
 * The facets that are worth computing beside one that is wanted, while a session is at hand. When someone waits, the
 * occasional ones go together, in a second reading.
 */
export const facetsAhead = (wanted: FacetName, isAwaited: boolean): FacetName[] =>
  FACET_NAMES.filter(
    (name) => !facetOf(name).isLazy && (!isAwaited || OCCASIONAL.has(name) === OCCASIONAL.has(wanted)),
  );

const loaded = new Map<FacetName, ReturnType<Facet['load']>>();

export const loadFacet = (name: FacetName): ReturnType<Facet['load']> =>
  loaded.getOrInsertComputed(name, facetOf(name).load);
