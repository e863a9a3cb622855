import {firedNoHook} from '../entry.js';
import {type HookRules} from '../format.js';
import {HOOK_EVENTS} from '../hooks/hook-events.js';

export const claudeHookRules: HookRules = {
  events: new Set(HOOK_EVENTS.keys()),
  toolName: ({name}) => name,
  // `Task` was renamed `Agent`, and either name matches both.
  aliases: (name) => (name === 'Task' ? [name, 'Agent'] : name === 'Agent' ? [name, 'Task'] : [name]),
  // A refused call fires PreToolUse at most, and a failure has its own event.
  eventsOfCall({result}) {
    if (firedNoHook(result)) return [];
    if (!result || result.refusal || result.isAbandoned) return ['PreToolUse'];
    return ['PreToolUse', result.isError ? 'PostToolUseFailure' : 'PostToolUse'];
  },
  compactsWithAgent: true,
  allowsCommas: true,
};
