import {getOrAdd} from '../../base/collections.js';
import {type Configuration} from '../../formats/configuration.js';
import {type Source} from '../../formats/entry.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {isObserved, type HookRun} from '../../session/hooks/hook-run.js';
import {threadsOf, type Session} from '../../session/model.js';
import {activationsIn} from '../skills/activations.js';
import {meetsCondition} from './condition.js';
import {buildHookMap, hooksMatching, type ConfiguredHook, type HookMap} from './hook-map.js';
import {momentName, type Moment} from './moments.js';
import {RunPairer} from './run-pairer.js';
import {momentsOf} from './session-moments.js';

export {buildHookMap, resolveScriptCounts, type HookMap} from './hook-map.js';

/** One script's part in one firing: observed when it has a `run`, else inferred from today's settings. */
export type HookUse = {
  readonly script: string;
  readonly command: string;
  readonly handler?: Handler;
  readonly run?: HookRun;
};

/** One moment at which Claude Code ran, or would have run, hooks. */
export type Firing = {
  readonly event: string;
  /** The recorded name, such as `PreToolUse:Bash`. */
  readonly name: string;
  readonly at?: number;
  readonly uuid?: string;
  readonly agentId?: string;
  /** The main thread's turn, also for a firing inside a subagent. */
  readonly turn: number;
  readonly source: Source;
  readonly uses: readonly HookUse[];
  /** Traces that name no command. */
  readonly unnamed: readonly HookRun[];
};

/** When each skill was first loaded. */
function skillStarts(session: Session): Map<string | undefined, number> {
  const starts = new Map<string | undefined, number>();
  for (const {skill, row, isFailed} of threadsOf(session).flatMap(({rows}) => activationsIn(rows))) {
    if (!isFailed) starts.set(skill, Math.min(row.at ?? 0, starts.get(skill) ?? Infinity));
  }
  return starts;
}

/** Gives the hooks that today's settings would run at a moment. Moments must come oldest first, because of `once`. */
function expectedHooks(session: Session, hookMap: HookMap): (moment: Moment) => ConfiguredHook[] {
  const matching = new Map<string, ConfiguredHook[]>();
  const skills = skillStarts(session);
  const spent = new Set<Handler>();
  const applies = (handler: Handler, {agent, at = 0, call}: Moment): boolean =>
    (handler.scope !== 'agent' || handler.owner === agent?.type) &&
    (handler.scope !== 'skill' || (at > (skills.get(handler.owner) ?? Infinity) && !spent.has(handler))) &&
    (!handler.condition || (call !== undefined && meetsCondition(handler.condition, call)));
  return (moment) => {
    const {event, value} = moment;
    const candidates = getOrAdd(matching, `${event}:${value}`, () => hooksMatching(hookMap, event, value));
    const expected = candidates.filter(({handler}) => applies(handler, moment));
    for (const {handler} of expected) if (handler.isOnce) spent.add(handler);
    return expected;
  };
}

/** The firings in which a hook ran or would have, oldest first. Each of the session's runs is in one of them. */
export function firingsOf(session: Session, {handlers}: Configuration): Firing[] {
  if (handlers.length === 0 && session.hookRuns.length === 0) return [];
  const hookMap = buildHookMap(handlers, session.project);
  const expectedAt = expectedHooks(session, hookMap);
  const pairer = new RunPairer(session, hookMap);
  return momentsOf(session).flatMap((moment) => {
    const {event, at, uuid, agent, turn, source, runs, signs} = moment;
    const {uses, silent} = pairer.pair(runs.filter(isObserved), expectedAt(moment));
    // A late async answer, or a line of a project's log that fits no firing, may belong to one that is counted already.
    if (signs.length > 0 || uses.some(({run}) => !run?.isSelfReported)) {
      for (const {handler, script} of silent) uses.push({script, command: handler.command, handler});
    }
    if (uses.length === 0 && runs.length === 0) return [];
    const unnamed = runs.filter((run) => !isObserved(run));
    return {event, name: momentName(moment), at, uuid, agentId: agent?.id, turn, source, uses, unnamed};
  });
}
