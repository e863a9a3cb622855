import {getOrAdd, sumOf} from '../../base/collections.js';
import {quickHash} from '../../base/quick-hash.js';
import {type Session} from '../../session/model.js';

/** Widened by a hash of the id's end: 32 bits alone would make a hundred false relatives among a million ids. */
export const hashOf = (id: string): number => (quickHash(id.slice(-4)) & 0xfffff) * 2 ** 32 + (quickHash(id) >>> 0);

/** Numbers as base64, which is smaller than their JSON and quicker to read. */
export const pack = (values: Iterable<number>): string =>
  Buffer.from(Float64Array.from(values).buffer).toString('base64');
export const unpack = (packed: string): Float64Array =>
  new Float64Array(Uint8Array.from(Buffer.from(packed, 'base64')).buffer);

/** Hashes of enough of a session's ids that any run of records copied from it shares one. */
export function fingerprintOf(session: Session): string {
  const openers = session.main.rows.filter(({kind}) => kind === 'prompt' || kind === 'hook' || kind === 'compaction');
  const ids = [
    ...session.usage.map(({messageId}) => messageId),
    ...openers.map((row) => (row.kind === 'hook' ? row.run.uuid : row.uuid)),
    ...(session.ledger?.totals ?? []).map(({since}) => since && `counted since ${since}`),
  ];
  return pack(ids.flatMap((id) => (id ? hashOf(id) : [])));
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
