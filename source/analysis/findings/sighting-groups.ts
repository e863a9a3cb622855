import {sumOf} from '../../base/collections.js';
import {sighting, type Sighting} from './finding.js';

export const sightingKey = ({code, subject, cause, severity}: Sighting): string =>
  JSON.stringify([code, subject, cause, severity]);

export const addedUp = (alike: readonly Sighting[]): Required<Pick<Sighting, 'count' | 'outOf' | 'totalMs'>> => ({
  count: sumOf(alike, ({count}) => count),
  outOf: sumOf(alike, ({outOf = 0}) => outOf),
  totalMs: sumOf(alike, ({totalMs = 0}) => totalMs),
});

/** One sighting for each finding, so that what is kept for a session does not grow with its runs. */
export const compacted = (sightings: readonly Sighting[]): Sighting[] =>
  [...Map.groupBy(sightings, sightingKey).values()].map((alike) => {
    const {code, subject, cause, severity} = alike[0]!;
    return sighting(
      code,
      subject,
      alike.flatMap(({evidence}) => evidence),
      {cause, severity, ...addedUp(alike)},
    );
  });
