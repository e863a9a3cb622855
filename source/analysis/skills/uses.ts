import {spanOf, sumOf} from '../../base/collections.js';
import {type Source} from '../../formats/entry.js';
import {episodeFieldsSchema} from '../../session/episode-fields.js';
import {choiceOf, DIRECT, eventsOfKind, latestLines} from '../../session/episode-lines.js';
import {agentIdsOf, callRowsOf, threadsOf, type Row, type Session, type Thread} from '../../session/model.js';
import {responsesOf, spendOf, tokenTotal, type Usage} from '../../session/usage.js';
import {type FacetContext} from '../facet.js';
import {activationsIn} from './activations.js';
import {resultTokens} from './result-tokens.js';

export type UseKind = 'skill' | 'mcp' | 'agent';

/** One activation of a skill, call of an MCP tool or run of a subagent. */
export type Use = {
  readonly kind: UseKind;
  readonly name: string;
  /** The MCP server whose tool `name` is. */
  readonly server?: string;
  /** How a skill was activated; `episode` where only an episode file tells of it. */
  readonly via?: 'tool' | 'typed' | 'episode';
  readonly isError?: boolean;
  readonly durationMs?: number;
  readonly tokens?: number;
  readonly at?: number;
  readonly agentId?: string;
  readonly source: Pick<Source, 'file' | 'line'>;
};

type UsageByAgent = ReadonlyMap<string | undefined, readonly Usage[]>;
type Counts = FacetContext['counts'];

const placeOf = ({at, source: {file, line}}: Row, agentId?: string): Pick<Use, 'at' | 'source' | 'agentId'> => ({
  at,
  agentId,
  source: {file, line},
});

const skillUses = ({id, rows}: Thread, counts: Counts): Use[] =>
  activationsIn(rows)
    .filter(({row}) => counts(row))
    .map(({skill, source, isFailed, row}) => ({
      kind: 'skill',
      name: skill,
      via: source,
      isError: isFailed,
      ...placeOf(row, id),
    }));

function mcpUses({id, rows}: Thread, usage: UsageByAgent, counts: Counts): Use[] {
  const isMcp = (row: Row): boolean =>
    row.kind === 'tool' && (row.call.action.kind === 'mcp' || !!row.call.inner?.some(isMcp));
  if (!rows.some(isMcp)) return [];
  const calls = callRowsOf(rows);
  const tokens = resultTokens(responsesOf(usage.get(id) ?? []), calls);
  return calls.flatMap((row): Use[] => {
    const {action, result, durationMs} = row.call;
    if (action.kind !== 'mcp' || !counts(row)) return [];
    const figures = {isError: result?.isError, durationMs, tokens: tokens.get(row)};
    return [{kind: 'mcp', name: action.tool, server: action.server, ...figures, ...placeOf(row, id)}];
  });
}

const startsAgent = (row: Row): boolean =>
  row.kind === 'tool'
    ? row.call.action.kind === 'agent' || row.call.agentIds.length > 0
    : row.kind === 'notice' && !!row.agentId;

function agentUses(session: Session, usage: UsageByAgent, counts: Counts): Use[] {
  const agents = new Map(session.subagents.map((agent) => [agent.id, agent]));
  const usesAt = (row: Row, threadId: string | undefined): Use[] => {
    const call = row.kind === 'tool' ? row.call : undefined;
    const ids = agentIdsOf(row);
    const shared = {kind: 'agent', isError: call?.result?.isError, ...placeOf(row, threadId)} as const;
    if (ids.length === 0 && call?.action.kind === 'agent') {
      // A background call returns at once, so its duration is not the subagent's.
      const durationMs = call.result?.isReceipt ? undefined : call.durationMs;
      return [{...shared, name: call.action.agentType ?? 'subagent', durationMs}];
    }
    return ids.flatMap((id) => {
      const agent = agents.get(id);
      if (!agent || agent.isInternal) return [];
      const {startedAt = 0, endedAt = 0} = spanOf(agent.rows.map(({at}) => at));
      const tokens = tokenTotal(spendOf(usage.get(id) ?? []).tokens) || undefined;
      return [{...shared, name: agent.type, durationMs: endedAt - startedAt || call?.durationMs, tokens}];
    });
  };
  return threadsOf(session).flatMap(({id, rows}) =>
    rows.filter((row) => startsAgent(row) && counts(row)).flatMap((row) => usesAt(row, id)),
  );
}

const writtenSkillUses = (session: Session, counts: Counts): Use[] =>
  latestLines(session.episodeLines)
    .filter(counts)
    .flatMap(({episode, at, file, line}) => {
      const fields = episodeFieldsSchema.parse(episode);
      const invoked = eventsOfKind(fields, 'skill_invoked').flatMap(({skill}) => skill || []);
      const names = invoked.length > 0 ? invoked : [choiceOf(fields).node].filter((node) => node !== DIRECT);
      return names.map((name): Use => ({kind: 'skill', name, via: 'episode', at, source: {file, line}}));
    });

export function usesOf(session: Session, {counts}: FacetContext): Use[] {
  const usage = Map.groupBy(session.usage, ({agent}) => agent);
  return [
    ...threadsOf(session).flatMap((thread) => [...skillUses(thread, counts), ...mcpUses(thread, usage, counts)]),
    ...agentUses(session, usage, counts),
    ...(session.main.rows.some(({kind}) => kind === 'prompt') ? [] : writtenSkillUses(session, counts)),
  ];
}

export type UseTotal = Pick<Use, 'kind' | 'name' | 'server' | 'via'> & {
  readonly count: number;
  readonly errors: number;
  readonly durations: readonly number[];
  readonly tokens: number;
  readonly lastAt?: number;
};

/** A skill's failed calls are totalled apart, because they stay under the name that was called. */
const totalKey = ({kind, via, server, name, isError}: Use): string =>
  JSON.stringify([kind, via, server, name, kind === 'skill' && isError === true]);

export function useTotals(session: Session, context: FacetContext): {totals: UseTotal[]; listed: readonly string[]} {
  const groups = Map.groupBy(usesOf(session, context), totalKey);
  const totals = [...groups.values()].map((uses): UseTotal => {
    const {kind, name, server, via} = uses[0]!;
    const worked = uses.filter(({isError}) => !isError);
    return {
      kind,
      name,
      server,
      via,
      count: uses.length,
      errors: uses.length - worked.length,
      durations: uses.flatMap(({durationMs}) => durationMs ?? []),
      tokens: sumOf(uses, ({tokens}) => tokens ?? 0),
      lastAt: spanOf((kind === 'skill' ? worked : uses).map(({at}) => at)).endedAt,
    };
  });
  return {totals, listed: session.listedSkills};
}
