import {sumOf} from '../../base/collections.js';
import {formatCount, plural} from '../../base/text/format.js';
import {type Advice, type ContextFindings, type RemediesOf} from './findings.js';
import {occurrencesIn, type TotalPart} from './totals.js';
import {type Unused} from './unused.js';

/** Fewer sessions than this do not show that something is never needed. */
const LEAST_SESSIONS = 3;
/** About the 200 lines that a memory file is meant to stay under. */
const LEAN_INSTRUCTIONS_TOKENS = 2500;

const pluginOf = (skill: string): string | undefined => /^([^:]+):/.exec(skill)?.[1];

function hookAdvice(part: TotalPart, {hooks}: ContextFindings): Advice {
  const {name, tokens, pieces, costUsd, occurrences} = part;
  const [, event, plugin] = occurrences[0]!.session.value.hooks.find(([known]) => known === name) ?? [];
  const file = hooks.find((hook) => hook.name === name && hook.file)?.file;
  const subject = event && name !== `${event} hook` ? `The ${event} hook "${name}"` : `A ${name}`;
  const place =
    plugin || name.startsWith('plugin:')
      ? `disable ${plugin ? `the plugin ${plugin}` : 'its plugin'}`
      : `remove it from ${file ?? 'your settings'}`;
  const evidence = `${subject} added ${formatCount(tokens / pieces)} tokens a time, ${plural(pieces, 'time')} in ${plural(occurrences.length, 'session')}.`;
  return {kind: 'hook-context', name, costUsd, occurrences, evidence, change: `Shorten what it prints, or ${place}.`};
}

function instructionsAdvice(part: TotalPart, remediesOf: RemediesOf): Advice {
  const {name, tokens, pieces, costUsd, occurrences} = part;
  const size = tokens / pieces;
  return {
    kind: 'instructions',
    name,
    occurrences,
    costUsd: size > LEAN_INSTRUCTIONS_TOKENS * 1.5 ? costUsd * (1 - LEAN_INSTRUCTIONS_TOKENS / size) : 0,
    evidence: `${name} is ${formatCount(size)} tokens, loaded in ${plural(occurrences.length, 'session')}. Cutting it to ${formatCount(LEAN_INSTRUCTIONS_TOKENS)} would have saved this.`,
    change: remediesOf(occurrences[0]!.session.client).trimInstructions(name),
  };
}

const serverAdvice = ({name, costUsd, sessions, occurrences = []}: Unused, remediesOf: RemediesOf): Advice => ({
  kind: 'unused-server',
  name,
  costUsd,
  occurrences,
  evidence: `The MCP server ${name} was offered in ${plural(sessions.length, 'session')} and never called.`,
  change: remediesOf(sessions[0]!.client).removeServer(name),
});

function pluginAdvice(skills: readonly Unused[], {sessions}: ContextFindings, remediesOf: RemediesOf): Advice[] {
  const used = sessions.flatMap(({value}) => [
    ...value.usedSkills.map(pluginOf),
    ...value.hooks.map(([, , plugin]) => plugin),
  ]);
  const servers = [...new Set(sessions.flatMap(({value}) => value.usedServers))];
  const inUse = new Set(used);
  return [...Map.groupBy(skills, ({name}) => pluginOf(name))].flatMap(([name, own]): Advice[] => {
    const change = name && remediesOf(own[0]!.sessions[0]!.client).disablePlugin?.(name);
    if (!change || inUse.has(name) || servers.some((server) => server.includes(name))) return [];
    const listedIn = [...new Set(own.flatMap((skill) => skill.sessions))];
    const evidence = `The plugin ${name} listed ${plural(own.length, 'skill')} in ${plural(listedIn.length, 'session')}, and none was used.`;
    return [
      {
        kind: 'unused-plugin',
        name,
        costUsd: sumOf(own, ({costUsd}) => costUsd),
        evidence,
        change,
        occurrences: occurrencesIn(listedIn),
      },
    ];
  });
}

function skillAdvice({name, costUsd, sessions, file}: Unused, remediesOf: RemediesOf): Advice[] {
  const change = file && remediesOf(sessions[0]!.client).hideSkill?.(file);
  const evidence = `The skill ${name} was listed in ${plural(sessions.length, 'session')} and never used.`;
  return change ? [{kind: 'unused-skill', name, costUsd, evidence, change, occurrences: occurrencesIn(sessions)}] : [];
}

const pauseAdvice = ({rebuilds}: ContextFindings): Advice[] =>
  rebuilds
    .filter(({cause, count}) => cause === 'pause' && count >= LEAST_SESSIONS)
    .map(({count, tokens, costUsd, occurrences}) => ({
      kind: 'pauses',
      occurrences,
      name: 'cache rebuilds after a pause',
      costUsd,
      evidence: `${count} times, a pause outlasted the cache and ${formatCount(tokens / count)} tokens on average were paid for again.`,
      change: 'After a long break, start a new session for new work. To keep the old one, compact it before the break.',
    }));

export function moneyAdvice(findings: ContextFindings, remediesOf: RemediesOf, leastUsd: number): Advice[] {
  const parts = findings.parts.filter(({costUsd}) => costUsd >= leastUsd);
  const unused = findings.unused.filter(({sessions}) => sessions.length >= LEAST_SESSIONS);
  const skills = unused.filter(({kind}) => kind === 'skills');
  return [
    ...parts.filter(({kind, pieces}) => kind === 'hook' && pieces > 1).map((part) => hookAdvice(part, findings)),
    ...parts.filter(({kind}) => kind === 'instructions').map((part) => instructionsAdvice(part, remediesOf)),
    ...unused.filter(({kind}) => kind === 'mcp').map((server) => serverAdvice(server, remediesOf)),
    ...pluginAdvice(skills, findings, remediesOf),
    ...skills.flatMap((skill) => skillAdvice(skill, remediesOf)),
    ...pauseAdvice(findings),
  ];
}
