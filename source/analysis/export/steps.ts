// What each thing in a session is called in OpenTelemetry's conventions for generative AI.
import {spanOf} from '../../base/collections.js';
import {scriptName} from '../../session/hooks/script-name.js';
import {rowsOfKind, type Row, type Session, type Subagent} from '../../session/model.js';
import {isInterrupt, isModelWork} from '../turns.js';
import {messages, type Step} from './span.js';

const conversation = (rows: readonly Row[]): Step['content'] => ({
  'gen_ai.input.messages': messages('user', rowsOfKind(rows, 'prompt')[0]?.text),
  'gen_ai.output.messages': messages('assistant', rowsOfKind(rows, 'reply').at(-1)?.text),
});

export function toolStep({call, at, source}: Row<'tool'>): Step {
  const {id, name, input, result, durationMs, startedAt = at} = call;
  return {
    key: `tool ${id}`,
    name: `execute_tool ${name}`,
    startedAt,
    endedAt: startedAt !== undefined && durationMs !== undefined ? startedAt + durationMs : result?.at,
    isError: result?.isError,
    source,
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': name,
      'gen_ai.tool.call.id': id,
      'observer.tool.wait_ms': call.startedAt && at && Math.max(0, call.startedAt - at),
      'error.type': result?.isError ? (result.refusal ?? 'tool_error') : undefined,
    },
    content: {'gen_ai.tool.call.arguments': input, 'gen_ai.tool.call.result': result?.text},
  };
}

export function hookStep({run, source}: Row<'hook'>, {project}: Session): Step {
  const {event, name, firing, command, outcome, durationMs, exitCode, at} = run;
  const isError = outcome === 'error' || outcome === 'timeout';
  return {
    key: `hook ${event} ${firing} ${command ?? run.uuid}`,
    name: `hook ${name}`,
    // A run is logged when it ends.
    startedAt: at === undefined ? undefined : at - (durationMs ?? 0),
    endedAt: at,
    isError,
    source,
    attributes: {
      'observer.hook.event': event,
      'observer.hook.script': command === undefined || run.isSelfReported ? command : scriptName(command, project),
      'observer.hook.outcome': outcome,
      'observer.hook.exit_code': exitCode,
      'observer.hook.context_bytes': run.contextBytes,
      'error.type': isError ? outcome : undefined,
    },
    content: {
      'observer.hook.command': command,
      'observer.hook.message': run.message ?? run.stderr,
      'observer.hook.context': run.context,
    },
  };
}

/** From the first to the last thing that was said or done. What is logged while the user is away does not count. */
function extentOf(rows: readonly Row[]): Pick<Step, 'startedAt' | 'endedAt'> {
  const timesOf = (row: Row): Array<number | undefined> => {
    if (row.kind === 'tool') return [row.at, toolStep(row).endedAt];
    if (row.kind === 'hook') return row.run.event.endsWith('Stop') ? [row.at] : [];
    return ['prompt', 'reply', 'thinking'].includes(row.kind) ? [row.at] : [];
  };
  const work = spanOf(rows.flatMap(timesOf));
  return work.startedAt === undefined ? spanOf(rows.map(({at}) => at)) : work;
}

function stopsInMidWork(rows: readonly Row[]): boolean {
  const last = rows.findLast((row) => row.kind === 'prompt' || isModelWork(row) || isInterrupt(row));
  return last !== undefined && (last.kind === 'reply' ? last.isInterim === true : !isInterrupt(last));
}

/** `rows` is one turn of the main thread; turn 0 is what came before the first prompt. */
export function turnStep(rows: readonly Row[], session: Session): Step {
  const {kind, uuid, at, turn, source} = rows[0]!;
  return {
    // A fork keeps the prompts' ids, so a turn that it copied is the same trace.
    key: kind === 'prompt' && uuid ? `turn ${uuid} ${at}` : `turn ${turn} ${session.id}`,
    name: turn === 0 ? 'session start' : `invoke_agent ${session.client}`,
    ...extentOf(rows),
    isUnfinished: turn === session.main.rows.at(-1)?.turn && stopsInMidWork(rows),
    source,
    attributes: {'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': session.client, 'observer.turn': turn},
    content: {...conversation(rows), 'observer.session.title': session.title},
  };
}

export const agentStep = ({id, type, task, rows, isInternal}: Subagent, session: Session): Step => ({
  key: `agent ${id} ${rows[0]?.uuid ?? session.id}`,
  name: `invoke_agent ${type}`,
  ...extentOf(rows),
  isUnfinished: stopsInMidWork(rows),
  source: rows[0]?.source,
  attributes: {
    'gen_ai.operation.name': 'invoke_agent',
    'gen_ai.agent.id': id,
    'gen_ai.agent.name': type,
    'observer.agent.internal': isInternal,
  },
  content: {...conversation(rows), 'gen_ai.agent.description': task},
});
