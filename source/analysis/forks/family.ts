import {statSync} from 'node:fs';
import {spanOf} from '../../base/collections.js';
import {type Holdings} from './holdings.js';
import {hashOf, unpack} from './relatives.js';

/** One of a family: sessions that share records, because some are forks of the others. */
export type Member = Omit<Holdings, 'records' | 'responses'> & {
  readonly records: Float64Array;
  readonly responses: ReadonlyMap<number, {readonly tokens: number; readonly at?: number}>;
};

function memberOf(holdings: Holdings): Member {
  const numbers = unpack(holdings.responses);
  const responses = new Map<number, {tokens: number; at?: number}>();
  for (let index = 0; index < numbers.length; index += 3) {
    responses.set(numbers[index]!, {tokens: numbers[index + 1]!, at: numbers[index + 2] || undefined});
  }
  return {...holdings, records: unpack(holdings.records), responses};
}

/** All that a member can have in common with another. */
export const marksOf = ({records, responses, totals}: Member): Set<number> =>
  new Set([...records, ...responses.keys(), ...totals.flatMap(({since}) => (since ? hashOf(String(since)) : []))]);

function birthOf(file: string): number {
  try {
    return statSync(file).birthtimeMs || Infinity;
  } catch {
    return Infinity;
  }
}

/** The signs that a session came before its relatives, strongest first. Lower is earlier. */
function seniorityOf(member: Member, holders: ReadonlyMap<number, number>): number[] {
  const {copiedFrom, responses, files} = member;
  const {startedAt = Infinity, endedAt = 0} = spanOf([...responses.values()].map(({at}) => at));
  const birth = files.reduce((earliest, file) => Math.min(earliest, birthOf(file)), Infinity);
  const hasOwnResponse = [...responses.keys()].some((hash) => holders.get(hash) === 1);
  // A file that is younger than its last response was copied here, so its age says little.
  const trueBirth = birth <= endedAt ? birth : Infinity;
  return [copiedFrom ? (copiedFrom.at ?? 1) : 0, startedAt, trueBirth, Number(hasOwnResponse), birth];
}

/** Originals before their forks. The order does not depend on which of them went on last. */
export function originalsFirst(holdings: readonly Holdings[]): Member[] {
  const members = holdings.map(memberOf);
  const holders = new Map<number, number>();
  for (const {responses} of members) {
    for (const hash of responses.keys()) holders.set(hash, holders.getOrInsertComputed(hash, () => 0) + 1);
  }
  return members
    .map((member) => ({member, signs: seniorityOf(member, holders)}))
    .sort((a, b) => {
      const index = a.signs.findIndex((sign, position) => sign !== b.signs[position]);
      return (index < 0 ? a.member.id < b.member.id : a.signs[index]! < b.signs[index]!) ? -1 : 1;
    })
    .map(({member}) => member);
}
