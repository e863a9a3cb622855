import {formatDuration, plural} from '../../base/text/format.js';
import {type Advice, type RemediesOf} from './advice.js';
import {type ContextFindings} from './context-report.js';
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

export function timeAdvice({hooks, approvals}: ContextFindings, remediesOf: RemediesOf): Advice[] {
  const slowHooks = hooks.map(({name, event, waitMs, timedRuns, isQuiet, file}): Advice => ({
    kind: 'slow-hook',
    name,
    waitMs,
    evidence: `The ${event} hook ${name} held you for ${formatDuration(waitMs)} in ${plural(timedRuns, 'timed run')}.`,
    // A guard that has let everything pass so far must still run before the call.
    change: remediesOf(undefined).speedUpHook(
      file ?? 'its settings file',
      isQuiet && !/^Pre|^Permission|^UserPrompt/.test(event),
    ),
  }));
  const prompts = approvals.filter(isSafeToAllow).flatMap((approval): Advice[] => {
    const {client, tool, command, approved, waitMs} = approval;
    const change = remediesOf(client).allowCall?.(tool, command ?? undefined);
    const name = approvalName(approval);
    const evidence = `You approved ${name} ${approved} times and never refused it.`;
    return change ? [{kind: 'approvals', name, waitMs, evidence, change}] : [];
  });
  return [...slowHooks, ...prompts];
}
