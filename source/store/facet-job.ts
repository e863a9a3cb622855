import {computeFacet, type FacetName} from '../analysis/facets.js';
import {countingRule} from '../analysis/forks.js';
import {type Range} from '../analysis/selection.js';
import {getOrAdd} from '../base/collections.js';
import {NO_CONFIGURATION, type Configuration} from '../formats/configuration.js';
import {type LogFile} from '../formats/discover.js';
import {buildSession} from '../session/build-session.js';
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

const isSkimmed = ({parts}: PackedSession): boolean => parts.every(({outlines}) => !outlines);

function unpack(packed: PackedSession, needsSpan: boolean): Session {
  const {id, parts} = packed;
  if (isSkimmed(packed))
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

/** Relatives that only share a hash do not. */
function sharesUsage([session, ...others]: readonly Session[]): boolean {
  const ids = new Set(session!.usage.map(({messageId}) => messageId));
  return others.some(({usage}) => usage.some(({messageId}) => ids.has(messageId)));
}

/** For each task, the JSON of each facet that it names. */
export async function computeFacets(tasks: readonly FacetTask[]): Promise<string[][]> {
  const members = new Map<string, Session>();
  const unpackAll = (family: readonly PackedSession[], needsSpan: boolean): Session[] =>
    family.map((packed) => getOrAdd(members, `${needsSpan} ${packed.id}`, () => unpack(packed, needsSpan)));
  const unpackFamily = (family: readonly PackedSession[]): Session[] => {
    const sessions = unpackAll(family, false);
    // A copied response counts for the oldest session that has it, which takes their exact times.
    return isSkimmed(family[0]!) && sharesUsage(sessions) ? unpackAll(family, true) : sessions;
  };
  const values: string[][] = [];
  for (const {names, session: packed, relatives, range, configuration = NO_CONFIGURATION} of tasks) {
    const [session, ...others] = relatives.length > 0 ? unpackFamily([packed, ...relatives]) : [unpack(packed, false)];
    const context = {configuration, counts: countingRule(session!, others, range)};
    values.push(
      await Promise.all(names.map(async (name) => JSON.stringify(await computeFacet(name, session!, context)))),
    );
  }
  return values;
}
