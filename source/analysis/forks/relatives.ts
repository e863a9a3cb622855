import {sumOf} from '../../base/collections.js';
import {formatOf} from '../../formats/formats.js';
import {type Session} from '../../session/model.js';

/** 52 bits in one pass: 32 alone would make a hundred false relatives among a million ids. Never zero. */
export function hashOf(id: string): number {
  let low = 0x811c9dc5 | 0;
  let high = 0;
  for (let index = 0; index < id.length; index++) {
    low = Math.imul(low ^ id.charCodeAt(index), 0x01000193);
    high = (Math.imul(high, 31) + (low >>> 11)) | 0;
  }
  return (high & 0xfffff) * 2 ** 32 + (low >>> 0) || 1;
}

/** Numbers as base64, which is smaller than their JSON and quicker to read. */
export function pack(values: readonly number[]): string {
  const bytes = Buffer.allocUnsafe(values.length * 8);
  values.forEach((value, index) => bytes.writeDoubleLE(value, index * 8));
  return bytes.toString('base64');
}

export const unpack = (packed: string): Float64Array =>
  new Float64Array(Uint8Array.from(Buffer.from(packed, 'base64')).buffer);

/** Hashes of enough of a session's ids that any run of records copied from it shares one. */
export function fingerprintOf(session: Session): string {
  if (formatOf(session.client).forksShareNoIds)
    return pack(session.usage.slice(0, 1).map(({messageId}) => hashOf(messageId)));
  const hashes = session.usage.map(({messageId}) => hashOf(messageId));
  for (const row of session.main.rows) {
    const id =
      row.kind === 'hook' ? row.run.uuid : row.kind === 'prompt' || row.kind === 'compaction' ? row.uuid : undefined;
    if (id) hashes.push(hashOf(id));
  }
  for (const {since} of session.ledger?.totals ?? []) if (since) hashes.push(hashOf(String(since)));
  return pack(hashes);
}

/** For each session, by index, the others that may share records with it. A chance match only costs time. */
export function findRelatives(fingerprints: readonly string[]): Map<number, Set<number>> {
  const count = Math.ceil((sumOf(fingerprints, ({length}) => length) * 3) / 32);
  // Each hash is compared as two integers: as a double it would be allocated, until this loop is optimised.
  const halves = new Int32Array(count * 2);
  const bytes = Buffer.from(halves.buffer);
  const holders = new Int32Array(count);
  const mask = 2 ** Math.ceil(Math.log2(count * 1.5 + 2)) - 1;
  // Open addressing: a Map of this many keys would take several times as long as the rest of a report.
  const slots = new Int32Array(mask + 1);
  const shared = new Map<number, Set<number>>();
  for (let index = 0, id = 0; index < fingerprints.length; index++) {
    for (const end = id + bytes.write(fingerprints[index]!, id * 8, 'base64') / 8; id < end; id++) {
      const low = halves[id * 2]!;
      const high = halves[id * 2 + 1]!;
      let slot = ((low >> 4) ^ high) & mask;
      let other = slots[slot]! - 1;
      while (other >= 0 && (halves[other * 2] !== low || halves[other * 2 + 1] !== high)) {
        slot = (slot + 1) & mask;
        other = slots[slot]! - 1;
      }
      if (other < 0) {
        slots[slot] = id + 1;
        holders[id] = index;
      } else if (holders[other] !== index) {
        const first = holders[other]!;
        shared.set(first, (shared.get(first) ?? new Set([first])).add(index));
      }
    }
  }
  const relatives = new Map<number, Set<number>>();
  for (const family of shared.values()) {
    for (const member of family) {
      const others = relatives.getOrInsertComputed(member, () => new Set<number>());
      for (const other of family) if (other !== member) others.add(other);
    }
  }
  return relatives;
}
