import {type Source} from '../../formats/entry.js';
import {type PartKind} from '../../formats/sent.js';
import {callRowsOf, threadsOf, type Session} from '../../session/model.js';
import {notItemisedSpend, spendOf, type Spend} from '../../session/usage.js';
import {type FacetContext} from '../facet.js';
import {activationsIn} from '../skills/activations.js';
import {promptedCalls} from './approvals.js';
import {type RebuildCause} from './rebuilds.js';
import {stepsOf} from './steps.js';
import {ContextTrace} from './trace.js';
import {type Holding} from './window.js';

/** Tuples, because there are some twenty for every session of a history. */
export type PartTally = [
  kind: PartKind,
  name: string,
  tokens: number,
  costUsd: number,
  pieces: number,
  /** Of its dearest piece. `file` is an index into `files`. */
  file: number,
  line: number,
];

export type ApprovalTally = [tool: string, command: string | null, approved: number, rejected: number, waitMs: number];

/** What filled one session's contexts, in all its threads. It holds sizes and names, and no texts. */
export type ContextFacet = {
  readonly spend: Spend;
  readonly notItemisedUsd: number;
  readonly files: string[];
  readonly parts: PartTally[];
  /** Each distinct skill listing, as lines of a name and a length, with its tokens and cost. */
  readonly listings: Array<[skills: string, tokens: number, costUsd: number]>;
  /** The hooks that added context, by the names of their parts. */
  readonly hooks: Array<[name: string, event: string, plugin: string | null]>;
  readonly usedServers: string[];
  readonly usedSkills: string[];
  readonly failedServers: Array<[name: string, error: string]>;
  readonly rebuilds: Array<[cause: RebuildCause, count: number, tokens: number, costUsd: number]>;
  readonly approvals: ApprovalTally[];
};

const rounded = (usd: number): number => Math.round(usd * 1e8) / 1e8;

function tallyParts(holdings: readonly Holding[]): Pick<ContextFacet, 'files' | 'parts' | 'listings' | 'hooks'> {
  type Tally = {dearest: Holding; tokens: number; costUsd: number; pieces: number};
  const byKind = new Map<PartKind, Map<string, Tally>>();
  const listings = new Map<string, ContextFacet['listings'][number]>();
  for (const holding of holdings) {
    const {piece, added, costUsd} = holding;
    const byName = byKind.getOrInsertComputed(piece.kind, () => new Map<string, Tally>());
    const tally = byName.getOrInsertComputed(piece.name, () => ({dearest: holding, tokens: 0, costUsd: 0, pieces: 0}));
    if (costUsd > tally.dearest.costUsd) tally.dearest = holding;
    tally.tokens += added;
    tally.costUsd += costUsd;
    tally.pieces++;
    if (!piece.listed) continue;
    const skills = piece.listed.map((line) => line.join(' ')).join('\n');
    const listing = listings.getOrInsertComputed(skills, (): ContextFacet['listings'][number] => [skills, added, 0]);
    listing[2] = rounded(listing[2] + costUsd);
  }
  const files = new Map<string, number>();
  const place = ({file, line}: Source): [number, number] => [files.getOrInsertComputed(file, () => files.size), line];
  const tallies = [...byKind.values()].flatMap((byName) => [...byName.values()]);
  const parts = tallies.map(({dearest: {piece}, tokens, costUsd, pieces}): PartTally => [
    piece.kind,
    piece.name,
    tokens,
    rounded(costUsd),
    pieces,
    ...place(piece.source),
  ]);
  const hooks = tallies.flatMap(({dearest: {piece}}): ContextFacet['hooks'] =>
    piece.run ? [[piece.name, piece.run.event, piece.run.plugin ?? null]] : [],
  );
  return {files: [...files.keys()], parts, listings: [...listings.values()], hooks};
}

function tallyCalls(
  session: Session,
  counts: FacetContext['counts'],
): Pick<ContextFacet, 'usedServers' | 'usedSkills' | 'approvals'> {
  const [servers, skills] = [new Set<string>(), new Set<string>()];
  const approvals = new Map<string, ApprovalTally>();
  for (const thread of threadsOf(session)) {
    for (const {call} of callRowsOf(thread.rows)) if (call.action.kind === 'mcp') servers.add(call.action.server);
    for (const {skill} of activationsIn(thread.rows)) skills.add(skill);
    for (const {row, command, waitMs = 0} of promptedCalls(thread)) {
      if (!counts(row)) continue;
      const {name, result} = row.call;
      const tally = approvals.getOrInsertComputed(`${name} ${command}`, (): ApprovalTally => [
        name,
        command ?? null,
        0,
        0,
        0,
      ]);
      tally[result!.isRejected ? 3 : 2]++;
      tally[4] += waitMs;
    }
  }
  return {usedServers: [...servers], usedSkills: [...skills], approvals: [...approvals.values()]};
}

export function contextFacet(session: Session, {counts}: FacetContext): ContextFacet {
  const holdings: Holding[] = [];
  const rebuilds = new Map<RebuildCause, ContextFacet['rebuilds'][number]>();
  for (const steps of stepsOf(session).values()) {
    const trace = new ContextTrace();
    for (const step of steps) trace.take(step, counts(step.usage));
    trace.window.settle();
    for (const holding of trace.window.holdings) if (holding.requests > 0) holdings.push(holding);
    for (const {cause, tokens, costUsd} of trace.rebuilds) {
      const [, count = 0, allTokens = 0, allUsd = 0] = rebuilds.get(cause) ?? [];
      rebuilds.set(cause, [cause, count + 1, allTokens + tokens, rounded(allUsd + costUsd)]);
    }
  }
  const usage = session.usage.filter(counts);
  const failed = (session.sent ?? []).filter(counts).flatMap(({failedServers = []}) => failedServers);
  return {
    spend: spendOf(usage),
    notItemisedUsd: notItemisedSpend(usage).costUsd ?? 0,
    ...tallyParts(holdings),
    ...tallyCalls(session, counts),
    failedServers: [...new Map(failed.map(({name, error}) => [name, error]))],
    rebuilds: [...rebuilds.values()],
  };
}
