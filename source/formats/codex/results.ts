import {type JsonObject} from '../../base/files/json.js';
import {type Body} from '../entry.js';
import {field, objectsIn} from '../input-fields.js';
import {call, result} from './calls.js';
import {blockedCall} from './hook-effects.js';
import {keyOf, type Memory, type OpenScript} from './memory.js';
import {blockReason, outcomeOf, outcomeOfPrinted, printedResults, wasInterrupted, type Outcome} from './output.js';
import {noteEnded} from './script-owner.js';

const innerId = (scriptId: string, index: number): string => `${scriptId}.${index + 1}`;

/**
 * The commands of a script that no event told of, taken from its code. Older releases log none, and newer ones omit
 * a command that a hook or the sandbox stopped.
 */
function unloggedCommands(script: OpenScript, printed: JsonObject[], outcome: Outcome, memory: Memory): Body[] {
  if (script.isLogged) return [];
  // A command goes on after its script is interrupted, and is logged when it ends.
  const hasEnded = (outcome.isError && !wasInterrupted(outcome)) || printed.some((one) => 'exit_code' in one);
  const {commands, callId: outerCallId, at} = script;
  // A script that failed does not say how far it came.
  if ((memory.isPaginated && !hasEnded) || (outcome.isError && commands.length > 1)) return [];
  return commands.flatMap((cmd, index): Body[] => {
    const callId = innerId(outerCallId, index);
    const own = printed.length === commands.length ? outcomeOfPrinted(printed[index]!) : undefined;
    const {text, isError, refusal, isRejected} =
      commands.length === 1 ? outcome : ({text: '', isError: false} as Outcome);
    memory.lastCall = {callId, name: 'exec_command'};
    return [
      call(callId, 'exec_command', {cmd}, {outerCallId, at}),
      result(callId, own ?? {text, isError, refusal, isRejected}),
    ];
  });
}

function endScript(script: OpenScript, output: unknown, outcome: Outcome, memory: Memory, at?: number): Body[] {
  const printed = printedResults(output);
  const bodies = unloggedCommands(script, printed, outcome, memory);
  const leftOneRunning = printed.some((one) => 'session_id' in one);
  if (bodies.length === 0) noteEnded(script, leftOneRunning, memory, at);
  return bodies;
}

/** A call's output: its result, and what it settles of the commands and scripts before it. */
export function outputBodies(item: JsonObject, memory: Memory, at: number | undefined): Body[] {
  const callId = field(item, 'call_id');
  const open = memory.calls[keyOf(callId)];
  delete memory.calls[keyOf(callId)];
  if (open?.isAnswered) return [];
  const output = item['output'] ?? objectsIn(item, 'tools').map((tool) => field(tool, 'name'));
  const outcome = outcomeOf(output, open?.name);
  if (outcome.spawned && open?.task) memory.agents[keyOf(outcome.spawned)] = open.task;
  const polled = open?.taskId ? memory.tasks[keyOf(open.taskId)] : undefined;

  if (outcome.isReceipt && outcome.taskId) {
    // A poll that finds its task still running is itself finished.
    if (open?.taskId) return [result(callId, {text: outcome.text, isError: false})];
    memory.tasks[keyOf(outcome.taskId)] = callId;
    return [result(callId, outcome)];
  }

  // A command's exit belongs to the call that started it, not to the poll that saw it.
  const isOutcome = polled !== undefined && (outcome.exitCode !== undefined || open!.name === 'wait');
  const bodies: Body[] = isOutcome
    ? [result(callId, {text: outcome.text, isError: false}), result(polled, {...outcome, isOutcome})]
    : [result(callId, outcome)];
  if (isOutcome) delete memory.tasks[keyOf(open!.taskId!)];

  memory.lastCall = {callId, name: open?.name ?? ''};
  const index = memory.scripts.findIndex((script) => script.callId === (isOutcome ? polled : callId));
  if (index >= 0) bodies.push(...endScript(memory.scripts.splice(index, 1)[0]!, output, outcome, memory, at));
  // Search reads a line alone, and must still find which of the script's commands failed.
  else if (!open && !memory.isPaginated) {
    for (const [place, one] of printedResults(output).entries())
      bodies.push(result(innerId(callId, place), outcomeOfPrinted(one)));
  }
  const reason = outcome.refusal ? blockReason(outcome.text) : undefined;
  if (reason !== undefined) bodies.push(blockedCall(memory.lastCall, reason));
  return bodies;
}
