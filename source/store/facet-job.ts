import {computeFacet, type FacetName} from '../analysis/facets.js';
import {countingRule} from '../analysis/forks.js';
import {type Range} from '../analysis/selection.js';
import {NO_CONFIGURATION, type Configuration} from '../logs/configuration.js';
import {type LogFile} from '../logs/discover.js';
import {buildSession} from '../session/build-session.js';
import {getOrAdd} from '../session/collections.js';
import {type Session} from '../session/model.js';
import {readUsage} from '../session/read-usage.js';
import {unpackOutline} from './outline-codec.js';

/** A part without outlines is read from its log, for token counts alone. */
export type PackedSession = {
  readonly id: string;
  readonly parts: ReadonlyArray<{readonly file: LogFile; readonly outlines?: readonly Uint8Array[]}>;
};

export type FacetTask = {
  readonly names: readonly FacetName[];
  readonly session: PackedSession;
  readonly relatives: readonly PackedSession[];
  readonly range: Range;
  readonly configuration?: Configuration;
};

function unpack({id, parts}: PackedSession, needsSpan = false): Session {
  if (parts.every(({outlines}) => !outlines))
    return readUsage(
      id,
      parts.map(({file}) => file),
      {needsSpan},
    );
  return buildSession(
    id,
    parts.map(({file, outlines}) => ({file, entries: outlines!.flatMap((bytes) => unpackOutline(bytes, file.path))})),
  );
}

/** For each task, the JSON of each facet that it names. */
export async function computeFacets(tasks: readonly FacetTask[]): Promise<string[][]> {
  const families = new Map<string, Session>();
  // A copied record counts for the oldest session that has it.
  const member = (packed: PackedSession): Session => getOrAdd(families, packed.id, () => unpack(packed, true));
  const values: string[][] = [];
  for (const {names, session: packed, relatives, range, configuration = NO_CONFIGURATION} of tasks) {
    const session = relatives.length > 0 ? member(packed) : unpack(packed);
    const context = {configuration, counts: countingRule(session, relatives.map(member), range)};
    values.push(
      await Promise.all(names.map(async (name) => JSON.stringify(await computeFacet(name, session, context)))),
    );
  }
  return values;
}
