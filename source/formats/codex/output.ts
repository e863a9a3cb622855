import {asString, isObject, parseObject, type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {numberAt, objectAt, optional} from '../input-fields.js';
import {blockTexts} from './content.js';

/** What a call's output says of it. Codex writes no error flag. */
export type Outcome = Omit<Body<'result'>, 'kind' | 'callId'>;

const HEADER_START = /^(?:Command: |Chunk ID: |Exit code: |Wall time: )/;
const SCRIPT_HEADER =
  /^Script (completed|failed|terminated|running with cell ID (\w+))\nWall time ([\d.]+).*\nOutput:\n*/;
const REJECTED = /^(?:Script error:\n)?(?:(?:exec command|patch) rejected by user|user rejected|aborted by user)/;
const BLOCKED = /^(?:Script error:\n)?(?:Command|Tool call) blocked by PreToolUse hook: /;
const INVALID = /^(?:failed to parse function arguments|unsupported (?:custom tool )?call)/;

const FAILED =
  /^(?:(?:apply_patch verification|exec_command|write_stdin|collab spawn) failed|execution error|failed in sandbox)/;

/** These tools frame every output of work that ran, so any other text is a failure. */
const FRAMING_TOOLS = new Set(
  'shell local_shell shell_command exec_command write_stdin apply_patch exec spawn_agent send_input wait wait_agent close_agent'.split(
    ' ',
  ),
);

/** Codex rounds to tenths of a second, so a time of zero says less than the records' own times do. */
const toMs = (seconds: number | undefined): number | undefined => (seconds ? Math.round(seconds * 1000) : undefined);

/** A failed command's text opens with its exit code, so that it can be searched for. */
export const commandOutcome = (output: string, exitCode: number | undefined, durationMs?: number): Outcome => ({
  text: exitCode ? `Exit code ${exitCode}\n${output}` : output,
  isError: Boolean(exitCode),
  exitCode,
  durationMs,
});

/** The reason that a hook gave for stopping a call. */
export const blockReason = (text: string): string | undefined =>
  BLOCKED.test(text) ? text.replace(BLOCKED, '') : undefined;

export const wasInterrupted = ({text}: Outcome): boolean => text.startsWith('aborted by user');

function failure(text: string): Outcome {
  const isRejected = REJECTED.test(text);
  const refusal = isRejected || BLOCKED.test(text) ? 'denied' : INVALID.test(text) ? 'invalid' : undefined;
  return {text, isError: true, refusal, isRejected: isRejected || undefined};
}

function framedOutcome(text: string): Outcome | undefined {
  const end = HEADER_START.test(text) ? /^Output:$\n?/m.exec(text) : null;
  if (!end) return undefined;
  const [header, output] = [text.slice(0, end.index), text.slice(end.index + end[0].length)];
  const process = /^Process running with session ID (\d+)$/m.exec(header)?.[1];
  if (process) return {text: output, isError: false, isReceipt: true, taskId: `process ${process}`};
  const code = /^(?:Exit code:|Process exited with code) (-?\d+)$/m.exec(header)?.[1];
  // Only the older header's time covers the whole command.
  const seconds = header.startsWith('Exit') ? /^Wall time: ([\d.]+)/m.exec(header)?.[1] : undefined;
  return commandOutcome(output, code ? Number(code) : undefined, toMs(Number(seconds)));
}

/** The results of commands that a script printed whole, as JSON. */
export const printedResults = (output: unknown): JsonObject[] =>
  blockTexts(output)
    .map(printedResult)
    .filter((printed) => printed !== undefined);

function printedResult(text: string): JsonObject | undefined {
  const value = /^\{\s*"chunk_id"/.test(text) ? parseObject(text) : undefined;
  return typeof value?.['output'] === 'string' ? value : undefined;
}

export const outcomeOfPrinted = (printed: JsonObject): Outcome =>
  commandOutcome(asString(printed['output']) ?? '', numberAt(printed, 'exit_code'));

function scriptOutcome([first = '', ...others]: readonly string[]): Outcome | undefined {
  const header = SCRIPT_HEADER.exec(first);
  if (!header) return undefined;
  const text = [first.slice(header[0].length), ...others]
    .map((block) => {
      const printed = printedResult(block);
      return printed ? outcomeOfPrinted(printed).text : block;
    })
    .filter(Boolean)
    .join('\n');
  if (header[2]) return {text, isError: false, isReceipt: true, taskId: `script ${header[2]}`};
  return header[1] === 'failed' ? failure(text) : {text, isError: false};
}

/** A subagent's launch. Codex answers before the thread has started. */
export const launched = (spawned: string | undefined, text: string): Outcome => ({
  text,
  isError: false,
  spawned,
  status: 'async_launched',
  isReceipt: true,
  isUnconfirmed: true,
});

function jsonOutcome(value: JsonObject, text: string): Outcome {
  const {output, metadata} = value;
  if (typeof output === 'string' && isObject(metadata)) {
    return commandOutcome(output, numberAt(metadata, 'exit_code'), toMs(numberAt(metadata, 'duration_seconds')));
  }
  const [answers] = Object.values(objectAt(value, 'answers'));
  return {text, isError: false, answer: isObject(answers) ? blockTexts(answers['answers'])[0] : undefined};
}

/** `name` is the tool's, where the call's line was read. */
export function outcomeOf(output: unknown, name: string | undefined): Outcome {
  const blocks = blockTexts(isObject(output) ? output['content'] : output);
  const text = blocks.join('\n');
  const value = text.startsWith('{') ? parseObject(text) : undefined;
  const isLaunch = name === 'spawn_agent' || (name === undefined && value && 'nickname' in value);
  if (value) return isLaunch ? launched(optional(value, 'agent_id'), text) : jsonOutcome(value, text);
  const framed = scriptOutcome(blocks) ?? framedOutcome(text);
  if (framed) return framed;
  const hasFailed =
    (FRAMING_TOOLS.has(name ?? '') && text && !text.startsWith('Success.')) ||
    FAILED.test(text) ||
    failure(text).refusal;
  return hasFailed ? failure(text) : {text, isError: false};
}
