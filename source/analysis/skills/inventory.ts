import {type Definition} from '../../formats/configuration.js';
import {type SessionFacet} from '../history.js';
import {isSameSkill} from './accuracy.js';
import {type Use, type UseKind, type UseTotal} from './uses.js';

/** A skill, an MCP server or tool, or a subagent type, with its use. */
export type Tally = {
  readonly kind: UseKind;
  readonly name: string;
  /** Set on an MCP tool. */
  readonly server?: string;
  /** Where it is installed; `listed` when only a transcript says that it was offered. */
  scope?: Definition['scope'] | 'listed';
  file?: string;
  /** A second name that the client accepts for it. */
  alias?: string;
  /** The other names that calls reached it by. */
  readonly calledAs: Set<string>;
  /** A skill's activations, or all calls. */
  uses: number;
  readonly bySource: Record<NonNullable<Use['via']>, number>;
  errors: number;
  readonly durations: number[];
  tokens: number;
  readonly sessions: Set<string>;
  /** How many sessions' transcripts list the skill. */
  offered: number;
  lastAt?: number;
};

export type Server = Tally & {readonly tools: readonly Tally[]};
export type Inventory = {readonly skills: Tally[]; readonly servers: Server[]; readonly agents: Tally[]};

const newTally = (kind: UseKind, name: string, server?: string): Tally => ({
  kind,
  name,
  server,
  calledAs: new Set(),
  uses: 0,
  bySource: {tool: 0, typed: 0, episode: 0},
  errors: 0,
  durations: [],
  tokens: 0,
  sessions: new Set(),
  offered: 0,
});

function add(tally: Tally, total: UseTotal, sessionId: string): void {
  const uses = total.count - (total.kind === 'skill' ? total.errors : 0);
  tally.uses += uses;
  if (total.via) tally.bySource[total.via] += uses;
  tally.errors += total.errors;
  for (const duration of total.durations) tally.durations.push(duration);
  tally.tokens += total.tokens;
  if (uses > 0) tally.sessions.add(sessionId);
  if (total.lastAt !== undefined) tally.lastAt = Math.max(tally.lastAt ?? 0, total.lastAt);
}

/** Most used first. Among the unused, what the user installed comes before what the client brought along. */
function mostUsedFirst<Item extends Tally>(tallies: Iterable<Item>): Item[] {
  const rank = ({scope}: Tally): number => (scope === 'listed' ? 2 : Number(scope === 'plugin'));
  return [...tallies].sort(
    (a, b) =>
      b.uses - a.uses ||
      b.errors - a.errors ||
      rank(a) - rank(b) ||
      b.offered - a.offered ||
      (a.name < b.name ? -1 : 1),
  );
}

/** Sets what is installed, or was offered, against what was used. */
export function inventoryOf(
  sessions: ReadonlyArray<SessionFacet<'skillTotals'>>,
  definitions: Iterable<Definition>,
): Inventory {
  const tallies = {skill: new Map<string, Tally>(), mcp: new Map<string, Tally>(), agent: new Map<string, Tally>()};
  const tallyOf = (kind: UseKind, name: string): Tally =>
    tallies[kind].getOrInsertComputed(name, () => newTally(kind, name));
  for (const {kind, name, alias, scope, file} of definitions) {
    Object.assign(tallyOf(kind === 'agent' ? 'agent' : 'skill', name), {alias, scope, file});
  }
  const aliases = new Map([...tallies.skill.values()].map(({alias, name}) => [alias, name]));
  const ownName = (name: string): string => (tallies.skill.has(name) ? name : (aliases.get(name) ?? name));
  for (const name of sessions.flatMap(({value}) => value.listed)) {
    const tally = tallyOf('skill', ownName(name));
    tally.scope ??= 'listed';
    tally.offered++;
  }

  const known = [...tallies.skill.keys()];
  /** A plugin's skill that was called without its prefix, where only one has that name. */
  const fullName = (name: string): string => {
    const candidates =
      tallies.skill.has(name) || name.includes(':') ? [] : known.filter((full) => isSameSkill(full, name));
    return candidates.length === 1 ? candidates[0]! : name;
  };
  const servers = new Map<string, Tally>();
  const talliesOf = ({kind, name, server = name, errors}: UseTotal): Tally[] => {
    if (kind === 'mcp') {
      const tool = tallies.mcp.getOrInsertComputed(JSON.stringify([server, name]), () => newTally(kind, name, server));
      return [tool, servers.getOrInsertComputed(server, () => newTally(kind, server))];
    }
    // A failed call reached no skill, so it is charged to the name that was called.
    const tally = tallyOf(kind, kind === 'skill' && errors === 0 ? fullName(ownName(name)) : name);
    if (tally.name !== name) tally.calledAs.add(name);
    return [tally];
  };
  for (const {sessionId, value} of sessions) {
    for (const total of value.totals) for (const tally of talliesOf(total)) add(tally, total, sessionId);
  }
  const tools = Map.groupBy(mostUsedFirst(tallies.mcp.values()), ({server}) => server);
  return {
    skills: mostUsedFirst(tallies.skill.values()),
    servers: mostUsedFirst(servers.values()).map((server) => ({...server, tools: tools.get(server.name)!})),
    agents: mostUsedFirst(tallies.agent.values()),
  };
}

export const isNeverUsed = ({uses, scope}: Tally): boolean => uses === 0 && scope !== undefined;

/** Whether a use is one of those that the tally counts. */
export function isUseOf(tally: Tally, use: Use): boolean {
  if (use.kind !== tally.kind) return false;
  if (tally.kind === 'mcp' && tally.server === undefined) return use.server === tally.name;
  return (use.name === tally.name && use.server === tally.server) || (tally.calledAs.has(use.name) && !use.isError);
}
