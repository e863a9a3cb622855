import {asString, isObject, parseObject, type JsonObject} from '../../../base/files/json.js';
import {type Body} from '../../entry.js';
import {type HookOutcome} from '../../hooks/bodies.js';
import {eventOf} from '../../hooks/hook-events.js';
import {type AttachmentRecord, type ProgressRecord, type SystemRecord} from '../transcript-schemas.js';
import {contentText, withoutColours} from './content.js';

type Trace = Body<'trace'>;
type Attachment = AttachmentRecord['attachment'];

const STDOUT_IS_CONTEXT = new Set(['SessionStart', 'UserPromptSubmit', 'UserPromptExpansion']);
const isInternal = (command: string | null | undefined): boolean => command === 'callback' || command === 'function';

/** Splits `[command]: message`. */
function commandAndText(message: string): {command?: string; text: string} {
  const end = message.startsWith('[') ? message.indexOf(']: ', 2) : -1;
  return end < 0 ? {text: message} : {command: message.slice(1, end), text: message.slice(end + 3)};
}

/** What a hook's JSON output asks for. */
function controlOf(output: JsonObject | undefined): {context?: string; blockReason?: string} {
  const specific = isObject(output?.['hookSpecificOutput']) ? output['hookSpecificOutput'] : {};
  const blocks =
    output?.['decision'] === 'block' || output?.['continue'] === false || specific['permissionDecision'] === 'deny';
  const reason = specific['permissionDecisionReason'] ?? output?.['reason'] ?? output?.['stopReason'];
  return {context: asString(specific['additionalContext']), blockReason: blocks ? (asString(reason) ?? '') : undefined};
}

/** The context that a run's output adds, or the block that it asks for. */
export function outputEffects(event: string, stdout: string | null | undefined, response?: unknown): Partial<Trace> {
  const printed = stdout?.trim() ?? '';
  const output = isObject(response) ? response : printed.startsWith('{') ? parseObject(printed) : undefined;
  const {context, blockReason} = controlOf(output);
  const plain = !output && STDOUT_IS_CONTEXT.has(event) ? printed : undefined;
  const verdict = blockReason === undefined ? {} : ({outcome: 'blocked', text: blockReason} as const);
  return {context: context || plain || undefined, ...verdict};
}

const success = ({hookEvent, stdout, response}: Attachment): Partial<Trace> =>
  outputEffects(hookEvent ?? '', stdout, response);

function blocking({blockingError}: Attachment): Partial<Trace> {
  const nested = typeof blockingError === 'string' ? {blockingError} : blockingError;
  const {command, text} = commandAndText(nested?.blockingError ?? '');
  return {outcome: 'blocked', text, command: nested?.command ?? command};
}

const attachmentTraces = new Map<string, (attachment: Attachment) => Partial<Trace>>([
  ['hook_success', success],
  ['hook_non_blocking_error', () => ({outcome: 'error'})],
  ['hook_error_during_execution', ({content}) => ({outcome: 'error', text: contentText(content)})],
  ['hook_blocking_error', blocking],
  ['hook_cancelled', ({timedOut}) => ({outcome: timedOut ? 'timeout' : 'cancelled'})],
  ['hook_additional_context', ({content}) => ({context: contentText(content)})],
  ['hook_system_message', ({content}) => ({text: contentText(content).trim()})],
  ['hook_stopped_continuation', ({message}) => ({outcome: 'blocked', text: message ?? '', endsTurn: true})],
  [
    'hook_permission_decision',
    ({decision}) => ({outcome: decision === 'deny' ? 'blocked' : 'ok', text: `permission: ${decision}`}),
  ],
  ['hook_deferred_tool', () => ({text: 'deferred the call'})],
  ['async_hook_response', (attachment) => ({...success(attachment), outcome: attachment.exitCode ? 'error' : 'ok'})],
]);

export const isHookAttachment = (type: string): boolean => attachmentTraces.has(type);

export function attachmentTrace(attachment: Attachment): Trace | undefined {
  const details = attachmentTraces.get(attachment.type)!(attachment);
  const command = attachment.command ?? details.command;
  if (isInternal(command)) return undefined;
  return {
    kind: 'trace',
    form: 'record',
    event: attachment.hookEvent ?? eventOf(attachment.hookName ?? 'Hook'),
    name: attachment.hookName ?? undefined,
    firing: attachment.toolUseID ?? undefined,
    command,
    outcome: details.outcome ?? 'ok',
    text: details.text ?? '',
    endsTurn: details.endsTurn,
    durationMs: attachment.durationMs ?? undefined,
    exitCode: attachment.exitCode ?? undefined,
    stdout: attachment.stdout || undefined,
    stderr: attachment.stderr || undefined,
    context: details.context,
    contextBytes: details.context ? Buffer.byteLength(details.context) : undefined,
  };
}

export function progressTrace({data, toolUseID, uuid}: ProgressRecord): Trace | undefined {
  if (!data.command || isInternal(data.command)) return undefined;
  return {
    kind: 'trace',
    form: 'record',
    event: data.hookEvent ?? eventOf(data.hookName ?? 'Hook'),
    name: data.hookName ?? undefined,
    firing: toolUseID ?? uuid ?? undefined,
    command: data.command,
    outcome: 'started',
    text: '',
  };
}

export function stopSummaryTraces({hookInfos, hookErrors, toolUseID, uuid}: SystemRecord): Trace[] {
  const shared = {kind: 'trace', form: 'summary', event: 'Stop', firing: toolUseID ?? uuid ?? undefined} as const;
  const runs = (hookInfos ?? []).flatMap(({command, durationMs}): Trace[] =>
    command && !isInternal(command)
      ? [{...shared, command, outcome: 'ok', text: '', durationMs: durationMs ?? undefined}]
      : [],
  );
  const errors = (hookErrors ?? []).map((message): Trace => {
    const {command, text} = commandAndText(message);
    // Exit 2 is written `[command]: stderr`. Anything else is a failure, or a JSON block that has its own record.
    const isListed = runs.some((run) => run.command === command);
    return {...shared, command: isListed ? command : undefined, text, outcome: command ? 'blocked' : 'error'};
  });
  return [...runs, ...errors];
}

const textTrace = (name: string, firing: string | undefined, outcome: HookOutcome, message: string): Trace => ({
  kind: 'trace',
  form: 'record',
  event: eventOf(name),
  name,
  firing,
  outcome,
  ...commandAndText(message),
});

/** A PreToolUse block leaves nothing but the call's error text. */
export function blockedCallTrace(text: string, callId: string): Trace | undefined {
  const found = /^(PreToolUse:\S+) hook (?:blocking )?error: /.exec(text);
  return found ? textTrace(found[1]!, callId, 'blocked', text.slice(found[0].length)) : undefined;
}

export function stopFeedbackTrace(text: string): Trace | undefined {
  const found = /^(Stop|SubagentStop) hook feedback:\s*(?:- )?/.exec(text);
  if (!found) return undefined;
  return {...textTrace(found[1]!, undefined, 'blocked', text.slice(found[0].length)), form: 'feedback'};
}

export function blockedPromptTrace(text: string, firing: string | undefined): Trace | undefined {
  const found = /^(UserPromptSubmit) operation blocked by hook:\s*(?:- )?/.exec(text);
  return found ? textTrace(found[1]!, firing, 'blocked', text.slice(found[0].length)) : undefined;
}

// The bound on the command keeps the scan linear in text that opens a bracket and never closes it.
const LEGACY_RUN = /^(\w+(?::\S+)?) \[(.{1,20000}?)\] (completed successfully|failed with)/s;
const COMPACT_RUN = /(P(?:re|ost)Compact) \[(.{1,2000}?)\] (completed|failed)(.*)/g;

function reportedRun(found: RegExpExecArray, firing: string | undefined, rest: string): Trace {
  const outcome = found[3]!.startsWith('completed') ? 'ok' : 'error';
  const exitCode = /status code (\d+)/.exec(rest.slice(0, 60))?.[1];
  const output = rest.replace(/^[^:\n]*:? ?/, '') || undefined;
  return {
    ...textTrace(found[1]!, firing, outcome, ''),
    command: found[2],
    exitCode: exitCode ? Number(exitCode) : undefined,
    [outcome === 'ok' ? 'stdout' : 'stderr']: output,
  };
}

/** Version 1.0 wrote runs as coloured text. */
export function legacyTrace({content, toolUseID, uuid}: SystemRecord): Trace | undefined {
  const text = withoutColours(content ?? '');
  const found = LEGACY_RUN.exec(text);
  return found ? reportedRun(found, toolUseID ?? uuid ?? undefined, text.slice(found[0].length)) : undefined;
}

/** PreCompact and PostCompact runs show only in what `/compact` printed. */
export const compactTraces = (output: string, firing: string | undefined): Trace[] =>
  [...withoutColours(output).matchAll(COMPACT_RUN)].map((found) => reportedRun(found, firing, found[4]!));
