import {asString, isObject, type JsonObject} from '../../../base/files/json.js';
import {type Commit, type Hunk} from '../../action.js';
import {type Body} from '../../entry.js';
import {numberAt, objectAt, objectsIn, optional, stringsIn} from '../../input-fields.js';
import {type Block, type UserRecord} from '../transcript-schemas.js';
import {isAtLeast} from '../../version.js';
import {contentText} from './content.js';

type Result = Body<'result'>;

/** The client's own words open a result. The rest is a tool's output, which may quote anything. */
const OPENING_CHARACTERS = 600;
const REJECTION = "The user doesn't want to";
const DENIAL = /^(?:PreToolUse:|The user doesn't want to|Permission to use |Claude requested permissions)/;

/** The subagent, teammate or workflow run named by a call's structured result. */
export function spawnedBy(result: unknown): string | undefined {
  if (!isObject(result)) return undefined;
  return asString(result['agentId'] ?? result['agent_id'] ?? result['runId']);
}

/** A launch receipt names its agent near the start; a report, which may quote other ids, in its last lines. */
function agentNamedIn(text: string): string | undefined {
  for (const part of [text.slice(-1000), text.slice(0, 200)]) {
    if (part.includes('agentId: ')) return /^[\w@-]+/.exec(part.split('agentId: ').at(-1)!)?.[0];
  }
  return undefined;
}

/** From this release, an edit's text is looked for in its file only after PreToolUse. */
const MATCHES_LATE = [2, 1, 361];

const isRefusedLate = ({toolResultFileRefusal, version}: Partial<UserRecord>): boolean =>
  ['text_not_found', 'text_repeated'].includes(toolResultFileRefusal?.reason ?? '') && isAtLeast(version, MATCHES_LATE);

function failureFacts(text: string, record: Partial<UserRecord>): Partial<Result> {
  const {toolDenialKind, toolDenialByPerson} = record;
  if (record.toolCallEnded === 'end_unknown') return {isAbandoned: true};
  if (text.startsWith('<tool_use_error>'))
    return {refusal: 'invalid', isRefusedLate: isRefusedLate(record) || undefined};
  // A headless run calls every permission that it lacks "user-rejected", though nobody was asked.
  const isRejected =
    toolDenialByPerson ?? (text.startsWith(REJECTION) && (toolDenialKind ?? 'user-rejected') === 'user-rejected');
  if (toolDenialKind || DENIAL.test(text)) return {refusal: 'denied', isRejected};
  // A shell's exit code is recorded only when it is not 0.
  return {refusal: undefined, exitCode: Number(/^(?:Error: )?Exit code (-?\d+)/.exec(text)?.[1]) || undefined};
}

function gitFacts(operation: JsonObject): Partial<Result> {
  const [commit, pullRequest] = [objectAt(operation, 'commit'), objectAt(operation, 'pr')];
  const sha = asString(commit['sha']);
  const commits: Commit[] | undefined = sha ? [{sha, branch: asString(commit['branch'])}] : undefined;
  return {commits, pullRequest: pullRequest['action'] === 'created' ? asString(pullRequest['url']) : undefined};
}

const hunkOf = (hunk: JsonObject): Hunk => ({
  oldStart: numberAt(hunk, 'oldStart') ?? 0,
  newStart: numberAt(hunk, 'newStart') ?? 0,
  lines: stringsIn(hunk, 'lines'),
});

const reportOf = (details: JsonObject): Result['report'] => ({
  text: contentText(details['content']),
  tokens: numberAt(details, 'totalTokens'),
  toolCalls: numberAt(details, 'totalToolUseCount'),
});

/** `details` is what the client kept of a result beyond the text that the model saw. */
function successFacts(text: string, details: JsonObject): Partial<Result> {
  const opening = text.slice(0, OPENING_CHARACTERS);
  const [, todoId, monitorId] = /^(?:Task #(\w+) created|Monitor started \(task (\w+))/.exec(opening) ?? [];
  // Some logs, such as a subagent's own, keep no details.
  const status =
    asString(details['status']) ?? (opening.startsWith('Async agent launched') ? 'async_launched' : undefined);
  const facts: Partial<Result> = {
    spawned: spawnedBy(details) ?? agentNamedIn(text),
    status,
    ranAs: status === 'forked' ? 'subagent' : status === 'remote_launched' ? 'remote' : undefined,
    isReceipt: status === 'async_launched' || status === 'teammate_spawned' || undefined,
    taskId: asString(details['backgroundTaskId'] ?? details['taskId']) ?? monitorId,
    todoId: optional(objectAt(details, 'task'), 'id') ?? todoId,
  };
  if (/^(?:User has answered|Your questions have been)/.test(text)) facts.answer = /"="([^"]*)"/.exec(text)?.[1];
  if ('structuredPatch' in details) facts.patch = objectsIn(details, 'structuredPatch').map(hunkOf);
  if ('totalToolUseCount' in details) facts.report = reportOf(details);
  if ('plan' in details) facts.plan = asString(details['plan']);
  return facts;
}

/** What a result's text and details say of the call. Hook events carry the same two. */
export function resultFacts(text: string, isError: boolean, record: Partial<UserRecord>): Partial<Result> {
  const details = isObject(record.toolUseResult) ? record.toolUseResult : {};
  const facts = isError ? failureFacts(text, record) : successFacts(text, details);
  const {decision, source} = record.permissionDecision ?? {};
  if (decision === 'accept' && source?.startsWith('user')) facts.isApproved = true;
  facts.spawned ??= spawnedBy(details);
  facts.spillPath =
    asString(details['persistedOutputPath']) ??
    /Full output saved to: (.+)/.exec(text.slice(0, OPENING_CHARACTERS))?.[1]?.trim();
  return isObject(details['gitOperation']) ? {...facts, ...gitFacts(details['gitOperation'])} : facts;
}

export function toolResult(block: Partial<Block>, record: UserRecord): Result {
  const [text, isError] = [contentText(block.content), Boolean(block.is_error)];
  const result: Result = {kind: 'result', text, callId: block.tool_use_id ?? '', isError};
  return Object.assign(result, resultFacts(text, isError, record));
}
