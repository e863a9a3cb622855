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

/** Codex logs its own tools for MCP resources as calls to a server. */
const RESOURCE_TOOL = /^mcp__.+__(list_mcp_resources|list_mcp_resource_templates|read_mcp_resource)$/;

/** Hooks know an MCP tool as the model does, with `_` for each character that an identifier cannot hold. */
export function hookToolName(name: string): string {
  if (name.startsWith('mcp__')) return RESOURCE_TOOL.exec(name)?.[1] ?? name.replace(/\W/g, '_');
  return SHELL_TOOLS.has(name) ? 'Bash' : name;
}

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
  // Codex itself starts a review, and the guardian that answers approvals for the user.
  firesInAgent: (event, type) => type !== 'guardian' && !(type === 'review' && event.startsWith('Subagent')),
  eventsOfCall({result}) {
    if (result?.refusal === 'invalid') return [];
    // A command that exits with an error has still run. Any other failure fires nothing more.
    const hasRun = result && !result.refusal && (!result.isError || result.exitCode !== undefined);
    return hasRun ? ['PreToolUse', 'PostToolUse'] : ['PreToolUse'];
  },
};
