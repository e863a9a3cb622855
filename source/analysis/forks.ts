import {getOrAdd, sumOf} from '../base/collections.js';
import {quickHash} from '../base/quick-hash.js';
import {threadsOf, type Session} from '../session/model.js';
import {tokenTotal} from '../session/usage.js';
import {type FacetContext} from './facets.js';
import {isInRange, oldestFirst, type Placed, type Range} from './selection.js';

/** Widened by a hash of the id's end: 32 bits alone would make a hundred false relatives among a million ids. */
const hashOf = (id: string): number => (quickHash(id.slice(-4)) & 0xfffff) * 2 ** 32 + (quickHash(id) >>> 0);

/** Hashes of enough of a session's ids that any stretch copied from it shares one. As base64, to stay small. */
export function fingerprintOf(session: Session): string {
  const openers = session.main.rows.filter(({kind}) => kind === 'prompt' || kind === 'hook');
  const ids = [
    ...session.usage.map(({messageId}) => messageId),
    ...openers.map((row) => (row.kind === 'hook' ? row.run.uuid : row.uuid)),
  ];
  return Buffer.from(new Float64Array(ids.filter(Boolean).map((id) => hashOf(id!))).buffer).toString('base64');
}

/** All that choosing sessions and finding their copies needs. */
export function placementOf(session: Session): Placed & {readonly fingerprint: string} {
  const {id, project, startedAt, endedAt} = session;
  return {id, project, startedAt, endedAt, fingerprint: fingerprintOf(session)};
}

/** For each session, by index, the others that may share records with it. A chance match only costs time. */
export function findRelatives(fingerprints: readonly string[]): Map<number, Set<number>> {
  const ids = new Float64Array(Math.ceil((sumOf(fingerprints, ({length}) => length) * 3) / 32));
  const bytes = Buffer.from(ids.buffer);
  const mask = 2 ** Math.ceil(Math.log2(ids.length * 1.5 + 2)) - 1;
  // Open addressing: a Map of this many keys would take several times as long as the rest of a report.
  const hashes = new Float64Array(mask + 1);
  const holders = new Int32Array(mask + 1);
  const shared = new Map<number, Set<number>>();
  for (let index = 0; index < fingerprints.length; index++) {
    for (let count = bytes.write(fingerprints[index]!, 'base64') / 8; count > 0;) {
      const value = ids[--count]!;
      let slot = value & mask;
      while (hashes[slot] !== 0 && hashes[slot] !== value) slot = (slot + 1) & mask;
      if (hashes[slot] === 0) {
        hashes[slot] = value;
        holders[slot] = index;
      } else if (holders[slot] !== index) {
        const first = holders[slot]!;
        shared.set(first, (shared.get(first) ?? new Set([first])).add(index));
      }
    }
  }
  const relatives = new Map<number, Set<number>>();
  for (const family of shared.values()) {
    for (const member of family) {
      const others = getOrAdd(relatives, member, () => new Set<number>());
      for (const other of family) if (other !== member) others.add(other);
    }
  }
  return relatives;
}

/** A copied record counts for the oldest session that has it; a copied usage, for the one with its final figures. */
export function countingRule(session: Session, relatives: readonly Session[], range: Range): FacetContext['counts'] {
  const ceded = new Set<string | undefined>();
  const totals = new Map(relatives.length > 0 ? session.usage.map((usage) => [usage.messageId, usage]) : []);
  for (const other of relatives) {
    const isOlder = oldestFirst(other, session) < 0;
    for (const {messageId, charges} of other.usage) {
      const lead = sumOf(charges, tokenTotal) - sumOf(totals.get(messageId)?.charges ?? [], tokenTotal);
      if (lead > 0 || (lead === 0 && isOlder)) ceded.add(messageId);
    }
    if (!isOlder) continue;
    for (const {rows} of threadsOf(other)) for (const {uuid} of rows) ceded.add(uuid);
    for (const {uuid} of other.hookRuns) ceded.add(uuid);
  }
  ceded.delete(undefined);
  ceded.delete('');
  return ({uuid, messageId, at}) => !ceded.has(messageId ?? uuid) && isInRange(at ?? session.startedAt, range);
}
