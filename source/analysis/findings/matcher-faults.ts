import {type Handler} from '../../formats/hooks/handlers.js';
import {HOOK_EVENTS, isToolEvent} from '../../formats/hooks/hook-events.js';
import {isRunaway, matches, parseMatcher} from '../hooks/matcher.js';

export const BUILT_IN_TOOLS =
  `Agent AskUserQuestion Bash BashOutput Edit EnterPlanMode EnterWorktree ExitPlanMode Glob Grep KillShell LSP Monitor
   MultiEdit NotebookEdit PowerShell Read SendMessage Skill Task TaskCreate TaskGet TaskList TaskOutput TaskStop
   TaskUpdate TodoWrite ToolSearch WebFetch WebSearch Write`.split(/\s+/);

/** Events whose matcher is tested against one of a few fixed words. */
const FIXED_VALUES = new Map([
  ['SessionStart', ['startup', 'resume', 'clear', 'compact', 'fork']],
  ['PreCompact', ['manual', 'auto']],
  ['PostCompact', ['manual', 'auto']],
]);

const respelled = (name: string, known: Iterable<string>): string | undefined =>
  [...known].find((other) => other.toLowerCase() === name.toLowerCase().replace(/^[_ -]+|[ -]/g, ''));

function eventFault(event: string): string {
  const meant = respelled(event.replaceAll('_', ''), HOOK_EVENTS.keys());
  return meant ? `the event is spelt ${meant}` : `${event} is not a known event`;
}

function nameFault(
  event: string,
  name: string,
  listed: readonly string[],
  values: readonly string[],
): string | undefined {
  if (values.includes(name)) return undefined;
  const meant = respelled(name, values);
  if (meant) return listed.includes(meant) ? undefined : `"${name}" is spelt ${meant}`;
  if (FIXED_VALUES.has(event)) return `"${name}" is none of ${values.join(', ')}`;
  const isServer = isToolEvent(event) && name.startsWith('mcp__') && !/^mcp__.+__./.test(name);
  return isServer ? `"${name}" is compared whole; ${name.replace(/_+$/, '')}__.* matches a server's tools` : undefined;
}

function regexFault(event: string, pattern: string, values: readonly string[]): string | undefined {
  if (values.some((value) => matches(event, pattern, value))) return undefined;
  if (isRunaway(pattern)) return 'the regex backtracks without end';
  const rule = /^(\w+)\((?!\?|\w*\|).*\)$/.exec(pattern);
  if (rule && values.includes(rule[1]!))
    return 'a matcher sees only the tool\'s name; a permission rule belongs in "if"';
  // A lower-case word may be meant for MCP tools, so only a match from the name's start shows a mistake.
  const meant = values.find(
    (value) => !value.startsWith('mcp__') && matches(event, `^(?:${pattern.toLowerCase()})$`, value.toLowerCase()),
  );
  return meant && `it is in the wrong case for ${meant}`;
}

/** Why a handler, or a name in its matcher, can never fire. `tools` are all the tool names known. */
export function matcherFault({event, pattern, condition}: Handler, tools: readonly string[]): string | undefined {
  if (!HOOK_EVENTS.has(event)) return eventFault(event);
  if (condition && !isToolEvent(event)) return '"if" holds only on tool events';
  const matcher = parseMatcher(event, pattern);
  if (matcher.mode === 'invalid')
    return matcher.reason.replace(/^Invalid regular expression: .*: /, 'it is not a valid regex: ');
  const values = isToolEvent(event) ? tools : (FIXED_VALUES.get(event) ?? []);
  const conditionTool = tools.find((tool) => condition?.split('(')[0] === tool);
  if (conditionTool && !matches(event, pattern, conditionTool))
    return `its "if" is about ${conditionTool}, which the matcher leaves out`;
  if (matcher.mode === 'regex') return regexFault(event, pattern, values);
  const names = matcher.mode === 'names' ? matcher.names : [];
  return names.flatMap((name) => nameFault(event, name, names, values) ?? []).join('; ') || undefined;
}

/** Whether some firing matches both. */
export function matchersOverlap(a: Handler, b: Handler, tools: readonly string[]): boolean {
  const [first, second] = [parseMatcher(a.event, a.pattern), parseMatcher(b.event, b.pattern)];
  if (a.pattern === b.pattern || first.mode === 'all' || second.mode === 'all') return true;
  const named = [first, second].flatMap((matcher) => (matcher.mode === 'names' ? matcher.names : []));
  const values = isToolEvent(a.event) ? tools : (FIXED_VALUES.get(a.event) ?? []);
  return [...named, ...values].some(
    (value) => matches(a.event, a.pattern, value) && matches(b.event, b.pattern, value),
  );
}
