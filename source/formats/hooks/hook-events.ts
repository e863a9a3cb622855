import {type HookPayload} from '../loggers/schemas.js';
import {type HookOutcome} from './bodies.js';

/** Every documented hook event, with the payload field that its matcher tests; null where the matcher is ignored. */
export const HOOK_EVENTS: ReadonlyMap<string, keyof HookPayload | null> = new Map([
  ['PreToolUse', 'tool_name'],
  ['PostToolUse', 'tool_name'],
  ['PostToolUseFailure', 'tool_name'],
  ['PermissionRequest', 'tool_name'],
  ['PermissionDenied', 'tool_name'],
  ['PostToolBatch', null],
  ['UserPromptSubmit', null],
  ['UserPromptExpansion', 'command_name'],
  ['SessionStart', 'source'],
  ['SessionEnd', 'reason'],
  ['Setup', 'trigger'],
  ['Stop', null],
  ['StopFailure', 'error'],
  ['SubagentStart', 'agent_type'],
  ['SubagentStop', 'agent_type'],
  ['PreCompact', 'trigger'],
  ['PostCompact', 'trigger'],
  ['Notification', 'notification_type'],
  ['ConfigChange', 'source'],
  ['DirectoryAdded', 'source'],
  ['InstructionsLoaded', 'load_reason'],
  ['Elicitation', 'mcp_server_name'],
  ['ElicitationResult', 'mcp_server_name'],
  ['FileChanged', 'file_path'],
  ['TaskCreated', null],
  ['TaskCompleted', null],
  ['TeammateIdle', null],
  ['WorktreeCreate', null],
  ['WorktreeRemove', null],
  ['CwdChanged', null],
  ['MessageDisplay', null],
  ['Interrupt', 'source'],
  ['PreModelSwitch', 'to_model'],
  ['PostModelSwitch', 'to_model'],
  ['PreSkillShellCommand', null],
]);

export const isToolEvent = (event: string): boolean => HOOK_EVENTS.get(event) === 'tool_name';

/** The name that Claude Code records for a firing, such as `PreToolUse:Bash`. */
export const firingName = (event: string, value: string | null | undefined): string =>
  value ? `${event}:${value}` : event;

export const eventOf = (name: string): string => name.split(':', 1)[0]!;

export const outcomeOfExit = (exitCode: number): HookOutcome =>
  exitCode === 0 ? 'ok' : exitCode === 2 ? 'blocked' : 'error';

export const firingValue = (name: string): string | undefined =>
  name.includes(':') ? name.slice(name.indexOf(':') + 1) : undefined;
