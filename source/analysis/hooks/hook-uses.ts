import {type Configuration} from '../../logs/configuration.js';
import {type Handler} from '../../logs/handlers.js';
import {getOrAdd} from '../../session/collections.js';
import {type Source} from '../../session/entry.js';
import {isObserved, type HookRun, type Session} from '../../session/model.js';
import {oneLine, scriptName, scriptStem} from '../../session/script-name.js';
import {meetsCondition} from './condition.js';
import {buildHookMap, hooksMatching, type ConfiguredHook} from './hook-map.js';
import {momentName, type Moment} from './moments.js';
import {momentsOf} from './session-moments.js';
import {skillStarts} from './skill-starts.js';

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

type ObservedRun = HookRun & {readonly command: string};

/** A record names its handler by the command, by the status message, or by the program without its `args`. */
function hookOfRun(run: ObservedRun, hooks: readonly ConfiguredHook[], project?: string): ConfiguredHook | undefined {
  if (run.isSelfReported) return hooks.find(({script}) => scriptStem(script) === scriptStem(run.command));
  return (
    hooks.find(({handler}) => handler.command === run.command || handler.statusMessage === run.command) ??
    hooks.find(({handler}) => handler.program === run.command || oneLine(handler.command) === oneLine(run.command)) ??
    hooks.find(({script}) => script === scriptName(run.command, project))
  );
}

function observedUse(run: ObservedRun, hook: ConfiguredHook | undefined, project: string | undefined): HookUse {
  if (!hook)
    return {run, command: run.command, script: run.isSelfReported ? run.command : scriptName(run.command, project)};
  const isAlias =
    run.isSelfReported || run.command === hook.handler.statusMessage || run.command === hook.handler.program;
  return {...hook, run, command: isAlias ? hook.handler.command : run.command};
}

/** The firings in which a hook ran or would have, oldest first. Each of the session's runs is in one of them. */
export function firingsOf(session: Session, {handlers}: Configuration): Firing[] {
  if (handlers.length === 0 && session.hookRuns.length === 0) return [];
  const {project} = session;
  const hookMap = buildHookMap(handlers, project);
  const matching = new Map<string, ConfiguredHook[]>();
  const skills = skillStarts(session);
  const spent = new Set<Handler>();

  const applies = (handler: Handler, {agent, at, call}: Moment): boolean =>
    (handler.scope !== 'agent' || handler.owner === agent?.type) &&
    (handler.scope !== 'skill' || ((at ?? 0) > (skills.get(handler.owner!) ?? Infinity) && !spent.has(handler))) &&
    (!handler.condition || (call !== undefined && meetsCondition(handler.condition, call)));

  function usesOf(moment: Moment): HookUse[] {
    const {event, value, runs, signs} = moment;
    const candidates = getOrAdd(matching, `${event}:${value}`, () => hooksMatching(hookMap, event, value));
    let silent = candidates.filter(({handler}) => applies(handler, moment));
    const uses: HookUse[] = [];
    for (const run of runs.filter(isObserved)) {
      const expected = hookOfRun(run, silent, project);
      const hook = expected ?? hookOfRun(run, hookMap.get(event) ?? [], project);
      // Only settings can show that a status message and a line of the project's log are one run.
      const isRepeat =
        run.isSelfReported && !expected && uses.some((use) => hook && use.run?.command === hook.handler.statusMessage);
      if (!isRepeat) uses.push(observedUse(run, hook, project));
      silent = silent.filter((other) => other !== expected);
    }
    // A late async answer, or a line that matches no firing, may belong to one that is counted already.
    if (signs.length > 0 || uses.some(({run}) => !run?.isSelfReported)) {
      for (const hook of silent) uses.push({...hook, command: hook.handler.command});
    }
    for (const {handler} of uses) if (handler?.isOnce) spent.add(handler);
    return uses;
  }

  return momentsOf(session).flatMap((moment) => {
    const {event, at, uuid, agent, turn, source, runs} = moment;
    const uses = usesOf(moment);
    if (uses.length === 0 && runs.length === 0) return [];
    const unnamed = runs.filter((run) => !isObserved(run));
    return {event, name: momentName(moment), at, uuid, agentId: agent?.id, turn, source, uses, unnamed};
  });
}
