import {hookStagesOf} from '../entry.js';
import {type HookRules} from '../format.js';
import {HOOK_EVENTS} from '../hooks/hook-events.js';

export const claudeHookRules: HookRules = {
  events: new Set(HOOK_EVENTS.keys()),
  toolName: ({name}) => name,
  // `Task` was renamed `Agent`, and either name matches both.
  aliases: (name) => (name === 'Task' ? [name, 'Agent'] : name === 'Agent' ? [name, 'Task'] : [name]),
  eventsOfCall({result}) {
    if (!result) return ['PreToolUse'];
    const end = result.isError ? 'PostToolUseFailure' : 'PostToolUse';
    return hookStagesOf(result).map((stage) => (stage === 'Pre' ? 'PreToolUse' : end));
  },
  compactsWithAgent: true,
  allowsCommas: true,
};
