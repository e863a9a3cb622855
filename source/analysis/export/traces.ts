import path from 'node:path';
import {type Row, type Session, type Subagent} from '../../session/model.js';
import {isInRange, projectName, type Range} from '../selection.js';
import {turnsOf} from '../turns.js';
import {modelSteps} from './model-steps.js';
import {providerName} from './provider.js';
import {hexId, type Span, type Step} from './span.js';
import {agentStep, hookStep, toolStep, turnStep} from './steps.js';

class TraceBuilder {
  /** Each trace's root comes first. */
  readonly traces = new Map<string, Span[]>();
  readonly #session: Session;
  readonly #usage;
  readonly #provider: string | undefined;
  readonly #uses = new Map<string, number>();
  /** The span of the call that started each subagent. */
  readonly #starters = new Map<string, Span>();
  readonly #agents = new Map<string | undefined, Span>();

  constructor(session: Session) {
    this.#session = session;
    const [first] = session.usage;
    this.#provider = providerName(session.provider, first?.charges[0]?.model, first?.messageId);
    this.#usage = Map.groupBy(session.usage, ({agent}) => agent);
  }

  addMainThread(): void {
    for (const {rows, usage} of turnsOf(this.#session)) {
      const span = rows.length > 0 ? this.#addRows(rows, this.#add(turnStep(rows, this.#session))) : undefined;
      const own = usage.filter(({agent}) => agent === undefined);
      for (const step of modelSteps(rows, own, this.#session.provider)) this.#add(step, span);
    }
  }

  /** One that the log ties to nothing is a trace of its own. */
  addSubagent(agent: Subagent): void {
    const parent = this.#starters.get(agent.id) ?? this.#agents.get(agent.parentId);
    const span = this.#addRows(agent.rows, this.#add(agentStep(agent, this.#session), parent));
    this.#agents.set(agent.id, span);
    for (const step of modelSteps(agent.rows, this.#usage.get(agent.id) ?? [], this.#session.provider))
      this.#add(step, span);
  }

  #addRows(rows: readonly Row[], parent: Span): Span {
    for (const row of rows) {
      if (row.kind === 'hook') this.#add(hookStep(row, this.#session), parent);
      const owner = row.kind === 'tool' ? this.#add(toolStep(row), parent) : parent;
      if (row.kind === 'tool') for (const id of row.call.agentIds) this.#starters.set(id, owner);
      this.#addRows(row.children, owner);
      if (row.kind === 'tool') this.#addRows(row.call.inner ?? [], owner);
    }
    return parent;
  }

  #add({key, source, ...step}: Step, parent?: Span): Span {
    const {id, project, branch} = this.#session;
    const traceId = parent?.traceId ?? hexId(key, 32);
    const name = hexId(`${traceId} ${key}`, 16);
    const repeats = this.#uses.get(name) ?? 0;
    this.#uses.set(name, repeats + 1);
    const startedAt = step.startedAt ?? parent?.startedAt ?? this.#session.startedAt ?? 0;
    const span: Span = {
      ...step,
      traceId,
      spanId: repeats === 0 ? name : hexId(`${name} ${repeats}`, 16),
      parentId: parent?.spanId,
      startedAt,
      endedAt: Math.max(startedAt, step.endedAt ?? 0),
      attributes: {
        'gen_ai.provider.name': this.#provider,
        ...step.attributes,
        'gen_ai.conversation.id': id,
        'session.id': id,
        'observer.project': project && projectName(project),
        'vcs.ref.head.name': branch,
        'log.file.name': source && path.basename(source.file),
        'observer.log.line': source?.line,
      },
    };
    this.traces.getOrInsertComputed(traceId, () => []).push(span);
    return span;
  }
}

/** A trace for each turn that starts in the range, whole, with its subagents. Parents come before their children. */
export function spansOf(session: Session, range: Range = {}): Span[] {
  // A fork's own figures include what it inherited, which its original's spans carry.
  const builder = new TraceBuilder({...session, usage: session.ownUsage ?? session.usage});
  builder.addMainThread();
  const children = Map.groupBy(session.subagents, ({parentId}) => parentId);
  const queue = children.get(undefined) ?? [];
  for (const agent of queue) {
    // One whose log is gone has no times of its own, and the span of its call stands for it.
    if (agent.evidence !== 'none') builder.addSubagent(agent);
    for (const child of children.get(agent.id) ?? []) queue.push(child);
  }
  const isEmptyStart = (spans: Span[]): boolean => spans.length === 1 && spans[0]!.attributes['observer.turn'] === 0;
  return [...builder.traces.values()]
    .filter((spans) => !isEmptyStart(spans) && isInRange(spans[0]!.startedAt, range))
    .flat();
}

// Work that has been silent for longer than this is taken to have died.
const STILL_RUNNING_MS = 3_600_000;

/** The traces that may still change. A span is sent once, so it must not be sent before it has ended. */
export function runningTraces(session: Session, spans: readonly Span[], now: number): Set<string> {
  const running = spans.filter(({isUnfinished, endedAt}) => isUnfinished && now - endedAt < STILL_RUNNING_MS);
  return new Set(session.hasExited ? [] : running.map(({traceId}) => traceId));
}
