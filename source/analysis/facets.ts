import {type Configuration} from '../formats/configuration.js';
import {type Session} from '../session/model.js';
import {episodeFacets} from './episodes/facets.js';
import {hookFacets} from './hooks/facets.js';

/** A row, a hook run or a usage. */
export type Countable = {readonly uuid?: string; readonly messageId?: string; readonly at?: number};

export type FacetContext = {
  /** Empty unless the facet says that it `usesConfiguration`. */
  readonly configuration: Configuration;
  /** False for a record outside the range, or one that another selected session has the better claim to. */
  readonly counts: (item: Countable) => boolean;
};

export type Facet = {
  readonly usesConfiguration?: boolean;
  readonly load: () => Promise<(session: Session, context: FacetContext) => unknown>;
};

/**
 * A facet is what one report needs from one session: small, plain JSON, and a pure function of the session's outline
 * and the context. The index computes each once and keeps it, so code is loaded only when something has changed.
 */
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
