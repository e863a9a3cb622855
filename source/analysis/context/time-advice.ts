import {formatDuration, plural} from '../../base/text/format.js';
import {isToolEvent} from '../../formats/hooks/hook-events.js';
import {type Remedies} from '../../formats/remedies.js';
import {type Advice, type ContextFindings, type RemediesOf} from './findings.js';
import {type HookWait} from './hook-waits.js';
import {type Approval} from './totals.js';

const LEAST_APPROVALS = 5;

/** A rule is only proposed for calls that read, build or test. Allowing the others is a matter of trust, not of time. */
const HARMLESS_COMMAND =
  /^(?:git (?:status|diff|log|show|fetch)|(?:npm|pnpm|yarn|bun|cargo|go|make|just|mix|dotnet|uv)(?: run)? (?:test|lint|build|check|vet|clippy|typecheck|pytest)[\w:-]*|pytest|tsc|ls|wc|grep|rg)$/;
const READING_TOOL = /__(?:get|list|search|read|find)[\w-]*$/;

const isSafeToAllow = ({tool, command, approved, rejected}: Approval): boolean =>
  approved >= LEAST_APPROVALS &&
  rejected === 0 &&
  (command === null ? READING_TOOL.test(tool) : HARMLESS_COMMAND.test(command));

export const approvalName = ({tool, command}: Approval): string => (command === null ? tool : `${tool} ${command}`);

function hookChange({event, plugin, file = 'your settings', isQuiet}: HookWait, remedies: Remedies): string {
  if (plugin !== undefined) return remedies.disablePlugin?.(plugin || 'its plugin') ?? 'Disable its plugin.';
  // A guard that has let everything pass so far must still run before what it guards.
  const canRunInBackground = isQuiet && !/^(?:Pre|Permission|UserPrompt)/.test(event);
  return canRunInBackground || isToolEvent(event)
    ? remedies.speedUpHook(file, canRunInBackground)
    : `Give its handler in ${file} a shorter "timeout", or make the script faster.`;
}

function slowHookAdvice(hook: HookWait, remedies: Remedies): Advice {
  const {name, event, waitMs, timedRuns, timeouts} = hook;
  const runs = `${plural(timedRuns, 'timed run')}${timeouts > 0 ? `, and timed out ${timeouts}×` : ''}`;
  const evidence = `The ${event} hook "${name}" held you for ${formatDuration(waitMs)} in ${runs}.`;
  return {kind: 'slow-hook', name, waitMs, evidence, occurrences: hook, change: hookChange(hook, remedies)};
}

export function timeAdvice({hooks, approvals}: ContextFindings, remediesOf: RemediesOf): Advice[] {
  const prompts = approvals.filter(isSafeToAllow).flatMap((approval): Advice[] => {
    const {client, tool, command, approved, waitMs, occurrences} = approval;
    const change = remediesOf(client).allowCall?.(tool, command ?? undefined);
    const name = approvalName(approval);
    const evidence = `You approved ${name} ${approved} times and never refused it.`;
    return change ? [{kind: 'approvals', name, waitMs, evidence, change, occurrences}] : [];
  });
  return [...hooks.map((hook) => slowHookAdvice(hook, remediesOf(undefined))), ...prompts];
}
