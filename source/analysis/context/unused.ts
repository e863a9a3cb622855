import {getOrAdd, sumOf} from '../../base/collections.js';
import {dearestFirst, type ContextOfSession, type TotalPart} from './totals.js';

/** An MCP server or a skill that requests carried and nothing called. */
export type Unused = {
  readonly kind: 'mcp' | 'skills';
  readonly name: string;
  readonly costUsd: number;
  readonly sessions: readonly ContextOfSession[];
};

export type FailedServer = {readonly name: string; readonly error: string; sessions: number};

export function unusedServers(sessions: readonly ContextOfSession[], parts: readonly TotalPart[]): Unused[] {
  const used = new Set(sessions.flatMap(({value}) => value.usedServers));
  return parts
    .filter(({kind, name}) => kind === 'mcp' && !used.has(name))
    .map(({name, costUsd, occurrences}) => ({
      kind: 'mcp',
      name,
      costUsd,
      sessions: occurrences.map(({session}) => session),
    }));
}

/** A listing's cost is shared among its skills by the length of their lines. */
export function unusedSkills(sessions: readonly ContextOfSession[]): Unused[] {
  const used = new Set(sessions.flatMap(({value}) => value.usedSkills));
  const listings = new Map<string, {costUsd: number; sessions: ContextOfSession[]}>();
  for (const session of sessions) {
    for (const [skills, , costUsd] of session.value.listings) {
      const listing = getOrAdd(listings, skills, () => ({costUsd: 0, sessions: []}));
      listing.costUsd += costUsd;
      listing.sessions.push(session);
    }
  }
  const skills = new Map<string, {costUsd: number; sessions: Set<ContextOfSession>}>();
  for (const [text, listing] of listings) {
    const lines = text.split('\n').map((line) => line.split(' ') as [name: string, length: string]);
    const whole = sumOf(lines, ([, length]) => Number(length));
    for (const [name, length] of lines) {
      // A plugin's skill can be called without its plugin's name.
      if (!name || used.has(name) || used.has(name.slice(name.indexOf(':') + 1))) continue;
      const skill = getOrAdd(skills, name, () => ({costUsd: 0, sessions: new Set<ContextOfSession>()}));
      skill.costUsd += (listing.costUsd * Number(length)) / whole;
      for (const session of listing.sessions) skill.sessions.add(session);
    }
  }
  return [...skills]
    .map(([name, skill]): Unused => ({kind: 'skills', name, costUsd: skill.costUsd, sessions: [...skill.sessions]}))
    .sort(dearestFirst);
}

export function failedServers(sessions: readonly ContextOfSession[]): FailedServer[] {
  const failed = new Map<string, FailedServer>();
  for (const {value} of sessions.toReversed()) {
    for (const [name, error] of value.failedServers)
      getOrAdd(failed, name, () => ({name, error, sessions: 0})).sessions++;
  }
  return [...failed.values()].sort((a, b) => b.sessions - a.sessions);
}
