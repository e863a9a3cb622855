import {type Source} from '../../formats/entry.js';
import {firingName, firingValue, isToolEvent} from '../../formats/hooks/hook-events.js';
import {isObserved, type HookRun} from '../../session/hooks/hook-run.js';
import {isHidden, type Row, type Subagent, type ToolCall} from '../../session/model.js';

/** What can show that an event fired: the conversation itself, or a line of an event log. */
type Sign = 'conversation' | 'event';

/** A firing, before settings say which scripts took part. */
export type Moment = {
  readonly event: string;
  /** What a matcher is tested against. */
  value?: string;
  readonly at?: number;
  readonly uuid?: string;
  readonly agent?: Subagent;
  readonly turn: number;
  readonly source: Source;
  readonly call?: ToolCall;
  readonly signs: Sign[];
  readonly runs: HookRun[];
};

type Anchor = Pick<Row, 'at' | 'uuid' | 'source' | 'turn'>;

/** Invalid input fires no tool hook, a denial fires PreToolUse only, and a failure has its own event. */
function eventsOfCall({result}: ToolCall): string[] {
  if (result?.refusal === 'invalid') return [];
  if (!result || result.refusal) return ['PreToolUse'];
  return ['PreToolUse', result.isError ? 'PostToolUseFailure' : 'PostToolUse'];
}

/** Whether `/clear` opened the session, by its first hook, event or command. */
export function startsByClear(rows: readonly Row[]): boolean {
  for (const row of rows) {
    if (row.kind === 'hook' && row.run.name === 'SessionStart:clear') return true;
    if (row.kind === 'event' && row.event.event === 'SessionStart') return row.event.value === 'clear';
    if (row.kind !== 'hook' && row.kind !== 'event' && !isHidden(row))
      return (row.kind === 'notice' || row.kind === 'prompt') && row.text === '/clear';
  }
  return false;
}

/**
 * Reads one thread's rows into moments. Signs of a call's firing share its id. Other signs share none, so those of
 * one event are one firing when the model did nothing between them and none repeats another.
 */
export class MomentReader {
  readonly moments: Moment[] = [];
  readonly #agent: Subagent | undefined;
  readonly #turn: number | undefined;
  readonly #open = new Map<string, Moment>();
  /** The last reply, while nothing has shown whether it ended the turn. */
  #lastWord: Row | undefined;
  #isIdle = false;

  /** `turn` is the main thread's, for a subagent. */
  constructor(agent?: Subagent, turn?: number) {
    this.#agent = agent;
    this.#turn = turn;
  }

  /** `caller` stands in for a subagent that left no rows. */
  read(rows: readonly Row[], caller?: Row): Moment[] {
    const first = rows.find((row) => !isHidden(row)) ?? caller;
    if (first && !this.#agent) this.#sign('SessionStart', startsByClear(rows) ? 'clear' : 'startup', first);
    else if (first && !this.#agent?.isInternal) this.#sign('SubagentStart', this.#agent?.type, first);
    if (rows.length === 0 && caller?.kind === 'tool' && caller.call.result?.isError === false) this.#lastWord = caller;
    for (const row of rows) this.#row(row);
    this.#stop();
    return this.moments;
  }

  #row(row: Row): void {
    switch (row.kind) {
      case 'reply':
      case 'thinking':
      case 'tool':
        this.#open.clear();
        this.#lastWord = row.kind === 'reply' ? row : undefined;
        this.#isIdle = row.kind === 'reply';
        return row.kind === 'tool' ? this.#call(row) : undefined;
      case 'prompt':
        this.#prompt(row);
        if (row.command && !this.#agent) this.#sign('UserPromptExpansion', row.command, row);
        return row.children.forEach((child) => this.#row(child));
      case 'notice':
        // A task's notice is submitted like a prompt when it wakes an idle session.
        if (row.topic === 'task' && this.#isIdle) this.#prompt(row);
        if (row.topic === 'interrupt' || row.topic === 'error') this.#lastWord = undefined;
        return row.children.forEach((child) => this.#row(child));
      case 'compaction':
        for (const event of ['PreCompact', 'PostCompact']) this.#sign(event, row.trigger, row);
        return this.#agent ? undefined : this.#sign('SessionStart', 'compact', row);
      case 'event':
        if (row.event.event.endsWith('Stop')) this.#stop();
        return this.#sign(row.event.event, row.event.value, row, 'event');
      case 'hook':
        return this.#run(row);
      default:
    }
  }

  #prompt(row: Row): void {
    this.#stop();
    this.#isIdle = false;
    if (!this.#agent) this.#sign('UserPromptSubmit', undefined, row);
  }

  #stop(): void {
    if (this.#lastWord && !this.#agent?.isInternal) {
      this.#sign(this.#agent ? 'SubagentStop' : 'Stop', this.#agent?.type, this.#lastWord);
    }
    this.#lastWord = undefined;
  }

  #call(row: Row<'tool'>): void {
    const {call} = row;
    const logged = row.children.flatMap((child) => (child.kind === 'event' ? child.event.event : []));
    for (const event of new Set([...eventsOfCall(call), ...logged])) {
      const at = event.startsWith('Post') ? (call.result?.at ?? row.at) : row.at;
      this.#add(event, call.name, {...row, at}, call).signs.push('conversation');
    }
  }

  /** The runs of tool events and a project's own are placed afterwards, by call id or by time. */
  #run(row: Row<'hook'>): void {
    const {run} = row;
    if (run.isSelfReported || isToolEvent(run.event)) return;
    if (run.event.endsWith('Stop')) this.#stop();
    const open = this.#open.get(run.event);
    const value = firingValue(run.name);
    const isAnother = (other: HookRun): boolean =>
      isObserved(other) && isObserved(run) && (other.command === run.command || other.name !== run.name);
    const moment = open && !open.runs.some(isAnother) ? open : this.#add(run.event, value, {...row, uuid: run.uuid});
    moment.value = value ?? moment.value;
    moment.runs.push(run);
    // A blocked prompt has no row, so the next one is another.
    if (run.event === 'UserPromptSubmit' && run.outcome === 'blocked') this.#open.delete(run.event);
  }

  #sign(event: string, value: string | undefined, anchor: Anchor, sign: Sign = 'conversation'): void {
    const open = this.#open.get(event);
    const moment = open && !open.signs.includes(sign) ? open : this.#add(event, value, anchor);
    moment.value = sign === 'event' ? (value ?? moment.value) : (moment.value ?? value);
    moment.signs.push(sign);
  }

  #add(event: string, value: string | undefined, {at, uuid, source, turn}: Anchor, call?: ToolCall): Moment {
    const agent = this.#agent;
    const moment = {event, value, at, uuid, source, call, agent, turn: this.#turn ?? turn, signs: [], runs: []};
    this.moments.push(moment);
    if (!call) this.#open.set(event, moment);
    return moment;
  }
}

/** The name that Claude Code recorded, else the one that it would have. */
export function momentName({event, value, runs}: Moment): string {
  const recorded = runs.find((run) => isObserved(run) && !run.isSelfReported);
  return recorded?.name ?? firingName(event, value);
}
