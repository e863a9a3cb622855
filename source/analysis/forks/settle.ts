import {spanOf, sumOf} from '../../base/collections.js';
import {covers, sizeOfTotal} from '../../session/client-totals.js';
import {type Inherited} from '../../session/reconcile.js';
import {marksOf, originalsFirst, type Member} from './family.js';
import {type Holdings} from './holdings.js';
import {pack} from './relatives.js';

/** What totals across sessions leave out of a session, because they count it under another that has it too. */
export type Ceded = {
  /** Packed hashes of the ids of records and responses. */
  readonly ids: string;
  readonly total?: Inherited;
  /** Absent for an original, which gives up a response only when a fork's copy has the larger counts. */
  readonly copiedFrom?: Holdings['copiedFrom'];
};

export type Settlement = {readonly forkOf?: string; readonly ceded?: Ceded};

/** The total that a fork's count began with: the last that its nearest ancestor wrote before the fork's own work. */
function inheritedTotal(fork: Member, ancestors: readonly Member[], ceded: ReadonlySet<number>): Inherited | undefined {
  const [first] = fork.totals;
  if (!first) return undefined;
  const responses = [...fork.responses];
  // A subagent whose transcript stayed with the parent has no tokens, and is no work of the fork's.
  const own = responses.filter(([hash, {tokens}]) => tokens > 0 && !ceded.has(hash)).map(([, response]) => response);
  const {startedAt: ownFrom = Infinity} = spanOf(own.map(({at}) => at));
  const room = sizeOfTotal(first) - sumOf(own, ({tokens, at = 0}) => (at <= (first.at ?? 0) ? tokens : 0));
  // Nothing from before a branch is carried on.
  const {since, branchedAt = -Infinity, opening} = first;
  const related = ancestors.map(({totals}) =>
    totals.filter((total) => total.since === since && total.branchedAt === first.branchedAt),
  );
  for (const totals of related) {
    const found = totals.findLast(
      (total) => (total.at ?? 0) <= ownFrom && sizeOfTotal(total) <= room && covers(first.charges, total.charges),
    );
    if (found) return {charges: found.charges, since, runningMs: found.runningMs};
  }
  const copied = responses.filter(([hash]) => ceded.has(hash)).map(([, response]) => response);
  const counted = copied.filter(({at = 0}) => at >= (since ?? 0) && at > branchedAt);
  if (counted.length === 0 && (since === undefined || related.every(({length}) => length === 0))) return undefined;
  if (opening) return {...opening, since};
  // A parent that was killed left no total to carry on, though the fork has its start time.
  return sumOf(counted, ({tokens}) => tokens) <= room ? 'unknown' : undefined;
}

/** The earlier member that shares the most with this one; of equals, the earliest. */
function closestOf(marks: Iterable<number>, holders: ReadonlyMap<number, readonly Member[]>): Member | undefined {
  const shared = new Map<Member, number>();
  for (const mark of marks)
    for (const other of holders.get(mark) ?? []) shared.set(other, (shared.get(other) ?? 0) + 1);
  return [...shared].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** A copied record counts for the earliest session that has it; a response, for the earliest with its final counts. */
export function settleForks(holdings: readonly Holdings[]): Map<string, Settlement> {
  const members = originalsFirst(holdings);
  const payers = new Map<number, Member>();
  for (const member of members) {
    for (const [hash, {tokens}] of member.responses) {
      if (tokens > (payers.get(hash)?.responses.get(hash)?.tokens ?? -1)) payers.set(hash, member);
    }
  }
  const holders = new Map<number, Member[]>();
  const ancestry = new Map<string, Member[]>();
  const settlements = new Map<string, Settlement>();
  for (const member of members) {
    const marks = marksOf(member);
    const closest = closestOf(marks, holders);
    const forkOf = member.copiedFrom?.id ?? closest?.id;
    const ancestors = closest ? (ancestry.get(forkOf!) ?? ancestry.get(closest.id)!) : [];
    const responses = [...member.responses.keys()].filter((hash) => payers.get(hash) !== member);
    const ids = new Set([...member.records.filter((hash) => holders.has(hash)), ...responses]);
    const total = inheritedTotal(member, ancestors, ids);
    const at = spanOf(responses.map((hash) => member.responses.get(hash)!.at)).endedAt;
    const copiedFrom = forkOf === undefined ? undefined : (member.copiedFrom ?? {id: forkOf, at});
    settlements.set(member.id, {
      forkOf,
      ceded: ids.size > 0 || total ? {ids: pack([...ids]), total, copiedFrom} : undefined,
    });
    ancestry.set(member.id, [member, ...ancestors]);
    for (const mark of marks) holders.getOrInsertComputed(mark, () => []).push(member);
  }
  return settlements;
}
