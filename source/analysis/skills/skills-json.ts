import {isoTime} from '../../base/time.js';
import {recentMisses, type Accuracy} from './accuracy.js';
import {isNeverUsed, type Tally} from './inventory.js';
import {latencyOf} from './labels.js';
import {type HookAdvice} from './observed-accuracy.js';
import {type SkillsReport} from './skills-report.js';

const shared = ({errors, sessions, lastAt}: Tally): object => ({
  errors,
  sessions: sessions.size,
  lastUsedAt: isoTime(lastAt),
});

const installation = (tally: Tally): object => ({
  scope: tally.scope ?? null,
  file: tally.file ?? null,
  neverUsed: isNeverUsed(tally),
});

const calls = (tally: Tally): object => ({
  name: tally.name,
  calls: tally.uses,
  ...shared(tally),
  p50Ms: latencyOf(tally, 0.5),
  p95Ms: latencyOf(tally, 0.95),
  [tally.kind === 'mcp' ? 'estimatedTokens' : 'tokens']: tally.tokens,
});

function accuracyJson(accuracy: Accuracy | undefined): object | null {
  if (!accuracy) return null;
  const misses = recentMisses(accuracy).map(({at, activated, ...trial}) => ({
    ...trial,
    at: isoTime(at),
    activated: [...activated.keys()],
  }));
  return {...accuracy, trials: undefined, recentMisses: misses};
}

const adviceJson = ({hook, skill, activated, trials}: HookAdvice): object => ({
  hook,
  skill,
  recommended: trials.length,
  activated,
});

export const skillsJson = ({skills, servers, agents, observed, logged, replayed}: SkillsReport): object => ({
  skills: skills.map((skill) => {
    const {name, uses: activations, bySource, offered} = skill;
    return {name, activations, bySource, ...shared(skill), offered, ...installation(skill)};
  }),
  mcp: servers.map((server) => ({
    ...calls(server),
    tools: server.tools.map((tool) => calls(tool)),
  })),
  agents: agents.map((agent) => ({...calls(agent), ...installation(agent)})),
  accuracy: {
    observed: observed ? {...accuracyJson(observed), hooks: observed.hooks.map(adviceJson)} : null,
    logged: accuracyJson(logged),
    replayed: accuracyJson(replayed),
  },
});
