import {sumOf} from '../../base/collections.js';
import {type History} from '../history.js';
import {dearestFirst, type Occurrence, type ContextOfSession, type TotalPart} from './totals.js';

/** An MCP server or a skill that requests carried and nothing called. */
export type Unused = {
  readonly kind: 'mcp' | 'skills';
  readonly name: string;
  readonly costUsd: number;
  readonly sessions: readonly ContextOfSession[];
  /** For a server, what it cost in each of them. */
  readonly occurrences?: readonly Occurrence[];
  /** False for a skill that has neither a plugin nor a file, as the client's own have not. */
  readonly isRemovable: boolean;
  /** A skill's own file. */
  readonly file?: string;
};

export type FailedServer = {readonly name: string; readonly error: string; sessions: number};

export function unusedServers(sessions: readonly ContextOfSession[], parts: readonly TotalPart[]): Unused[] {
  const used = new Set(sessions.flatMap(({value}) => value.usedServers));
  return parts
    .filter(({kind, name}) => kind === 'mcp' && !used.has(name))
    .map(({name, costUsd, occurrences}) => ({
      kind: 'mcp',
      occurrences,
      isRemovable: true,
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
      const listing = listings.getOrInsertComputed(skills, () => ({costUsd: 0, sessions: []}));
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
      const skill = skills.getOrInsertComputed(name, () => ({costUsd: 0, sessions: new Set<ContextOfSession>()}));
      skill.costUsd += (listing.costUsd * Number(length)) / whole;
      for (const session of listing.sessions) skill.sessions.add(session);
    }
  }
  return [...skills]
    .map(([name, skill]): Unused => ({
      kind: 'skills',
      isRemovable: name.includes(':'),
      name,
      costUsd: skill.costUsd,
      sessions: [...skill.sessions],
    }))
    .sort(dearestFirst);
}

/** Looks for each skill among today's definitions, in the latest session that listed it. */
export function withFiles(skills: readonly Unused[], history: History): Promise<Unused[]> {
  return Promise.all(
    skills.map(async (skill) => {
      if (skill.isRemovable) return skill;
      const latest = skill.sessions.reduce((a, b) => ((b.endedAt ?? 0) > (a.endedAt ?? 0) ? b : a));
      const {definitions} = await history.configuration(latest.project, latest);
      const file = definitions.find(
        ({kind, name, alias}) => kind !== 'agent' && [name, alias].includes(skill.name),
      )?.file;
      return {...skill, file, isRemovable: file !== undefined};
    }),
  );
}

export function failedServers(sessions: readonly ContextOfSession[]): FailedServer[] {
  const failed = new Map<string, FailedServer>();
  for (const {value} of sessions.toReversed()) {
    for (const [name, error] of value.failedServers)
      failed.getOrInsertComputed(name, () => ({name, error, sessions: 0})).sessions++;
  }
  return [...failed.values()].sort((a, b) => b.sessions - a.sessions);
}
