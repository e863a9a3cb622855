import {type JsonObject} from '../../base/files/json.js';
import {type HookRules} from '../format.js';

const SHELL_TOOLS = new Set(['shell', 'local_shell', 'shell_command', 'exec_command']);
/** Scripts, polls and the provider's own tools fire no hook. */
const UNHOOKED_TOOLS = new Set(['exec', 'wait', 'write_stdin', 'web_search', 'image_generation', 'tool_search']);
const ALIASES = new Map([
  ['apply_patch', ['Edit', 'Write']],
  ['spawn_agent', ['Agent']],
]);

/** Each event, and whether its matcher is tested. */
export const EVENTS: ReadonlyMap<string, boolean> = new Map([
  ...'PreToolUse PermissionRequest PostToolUse SessionStart SessionEnd SubagentStart SubagentStop PreCompact PostCompact'
    .split(' ')
    .map((event) => [event, true] as const),
  ...'UserPromptSubmit Stop Interrupt PreModelRequest PostModelRequest'
    .split(' ')
    .map((event) => [event, false] as const),
]);

export const hookToolName = (name: string): string => (SHELL_TOOLS.has(name) ? 'Bash' : name);

/** The newer tools for subagents, which know them by task name and not by id, meet hooks under their namespace. */
const isCollaboration = (name: string, input: JsonObject): boolean =>
  ['send_message', 'followup_task', 'list_agents'].includes(name) ||
  (name === 'spawn_agent' && 'task_name' in input) ||
  (name === 'wait_agent' && !('targets' in input || 'ids' in input));

export const codexHookRules: HookRules = {
  events: new Set(EVENTS.keys()),
  toolName({name, input, action}) {
    if (UNHOOKED_TOOLS.has(name)) return undefined;
    if (action.kind === 'edit') return 'apply_patch';
    return isCollaboration(name, input) ? `collaboration${name}` : hookToolName(name);
  },
  aliases: (name) => [name, ...(ALIASES.get(name) ?? [])],
  eventsOfCall({result}) {
    if (result?.refusal === 'invalid') return [];
    // A command that exits with an error has still run. Any other failure fires nothing more.
    const hasRun = result && !result.refusal && (!result.isError || result.exitCode !== undefined);
    return hasRun ? ['PreToolUse', 'PostToolUse'] : ['PreToolUse'];
  },
};
