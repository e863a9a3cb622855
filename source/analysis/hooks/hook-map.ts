import {type Client} from '../../formats/entry.js';
import {formatOf} from '../../formats/formats.js';
import {type Handler, type Scope} from '../../formats/hooks/handlers.js';
import {eventOf, firingValue} from '../../formats/hooks/hook-events.js';
import {isRecorder} from '../../formats/hooks/recorder-command.js';
import {VOCABULARIES} from '../../formats/vocabularies.js';
import {inlineName, scriptName} from '../../session/hooks/script-name.js';
import {matches} from './matcher.js';

export type ConfiguredHook = {readonly handler: Handler; readonly script: string; readonly isRecorder: boolean};

/** Configured hooks by event. */
export type HookMap = ReadonlyMap<string, readonly ConfiguredHook[]>;

/** Where a script is configured. */
export type HookOrigin = {
  readonly pattern: string;
  readonly scope: Scope;
  readonly file: string;
};

/** A plugin's skill or agent is owned by `plugin:name`. */
export const pluginName = ({owner, pluginRoot}: Handler): string | undefined => pluginRoot && owner?.split(':', 1)[0];

export const originOf = ({pattern, scope, file}: Handler): HookOrigin => ({pattern, scope, file});

export function handlerScript(handler: Handler, project: string | undefined): string {
  const {type, command} = handler;
  if (type === 'mcp_tool') return `mcp:${command}`;
  return type === 'prompt' || type === 'agent'
    ? inlineName(command)
    : scriptName(command, project, pluginName(handler));
}

const configuredHooks = new WeakMap<Handler, ConfiguredHook & {readonly project?: string}>();

/** Sessions of one project share their handlers, so each is named once. */
function configuredHook(handler: Handler, project: string | undefined): ConfiguredHook {
  const known = configuredHooks.get(handler);
  if (known && known.project === project) return known;
  const hook = {
    handler,
    project,
    script: handlerScript(handler, project),
    isRecorder: known?.isRecorder ?? isRecorder(handler),
  };
  configuredHooks.set(handler, hook);
  return hook;
}

export const buildHookMap = (handlers: readonly Handler[], project?: string): HookMap =>
  Map.groupBy(
    handlers.map((handler) => configuredHook(handler, project)),
    ({handler}) => handler.event,
  );

/** An identical handler in several settings files runs once; a plugin's or a skill's copy runs as well. */
export const identityOf = ({owner, type, command, condition}: Handler): string =>
  JSON.stringify([owner, type, command, condition]);

/** The hooks whose pattern matches, whatever their `if` and whether or not their skill or agent is active. */
export function hooksMatching(
  hookMap: HookMap,
  event: string,
  value: string | undefined,
  client?: Client,
): ConfiguredHook[] {
  const matching = (hookMap.get(event) ?? []).filter(({handler}) => matches(event, handler.pattern, value, client));
  if (!VOCABULARIES[formatOf(client).client].mergesIdenticalHooks) return matching;
  return [...Map.groupBy(matching, ({handler}) => identityOf(handler)).values()].map(([first]) => first!);
}

/**
 * Turns firings by recorded name (`PreToolUse:Bash`) into runs by script. Counts alone cannot say whether an `if` held
 * or a skill or an agent was active, so hooks that depend on those are left out.
 */
export function resolveScriptCounts(
  counts: Readonly<Record<string, number>>,
  hookMap: HookMap,
): Record<string, number> {
  const runs = new Map<string, number>();
  for (const [name, firings] of Object.entries(counts)) {
    for (const {handler, script} of hooksMatching(hookMap, eventOf(name), firingValue(name))) {
      if (handler.condition || handler.scope === 'skill' || handler.scope === 'agent') continue;
      runs.set(script, (runs.get(script) ?? 0) + firings);
    }
  }
  return Object.fromEntries(runs);
}
