import {type HookRules} from '../../formats/format.js';
import {firingValue, isToolEvent} from '../../formats/hooks/hook-events.js';
import {isObserved, type HookRun} from '../../session/hooks/hook-run.js';
import {isHidden, rowsOfKind, type Row, type Subagent, type ToolCall} from '../../session/model.js';
import {CallBatch} from './call-batch.js';
import {type Moment, type Sign} from './moment.js';
import {type Restarts} from './restarts.js';

type Anchor = Pick<Row, 'at' | 'uuid' | 'source' | 'turn'>;

/** What all the threads of a session share. Tool events that are not in `events` get no moments. */
export type MomentScope = {readonly rules: HookRules; readonly events: ReadonlySet<string>};

const isBlockedPrompt = ({event, outcome}: HookRun): boolean => event === 'UserPromptSubmit' && outcome === 'blocked';

/** A subagent that outlives `/clear` goes on in a new log, which opens with the result of a call in the old one. */
const isCarriedOver = (first: Row): boolean => first.kind === 'notice' && first.label === 'result';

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
  readonly #scope: MomentScope;
  readonly #agent: Subagent | undefined;
  readonly #turn: number | undefined;
  readonly #open = new Map<string, Moment>();
  /** The last reply, while nothing has shown whether it ended the turn. */
  #lastWord: Row | undefined;
  #isIdle = false;
  readonly #batch = new CallBatch();

  /** `turn` is the main thread's, for a subagent. */
  constructor(scope: MomentScope, agent?: Subagent, turn?: number) {
    this.#scope = scope;
    this.#agent = agent;
    this.#turn = turn;
  }

  /** `caller` stands in for a subagent that left no rows. */
  read(rows: readonly Row[], {caller, restarts}: {caller?: Row; restarts?: Restarts}): Moment[] {
    const first = rows.find((row) => !isHidden(row)) ?? caller;
    if (first && !this.#agent)
      this.#sign('SessionStart', restarts?.opening ?? (startsByClear(rows) ? 'clear' : 'startup'), first);
    else if (first && !this.#agent?.isInternal && !isCarriedOver(first))
      this.#sign('SubagentStart', this.#agent?.type, first);
    if (rows.length === 0 && caller?.kind === 'tool' && caller.call.result?.isError === false) this.#lastWord = caller;
    for (const row of rows) {
      const start = restarts?.starts.get(row);
      if (start) this.#restart('SessionStart', start, row);
      this.#row(row);
      if (restarts?.ends.has(row)) this.#restart('SessionEnd', undefined, row);
    }
    this.#endBatch();
    this.#stop();
    return this.moments;
  }

  #row(row: Row): void {
    switch (row.kind) {
      case 'reply':
      case 'thinking':
      case 'tool':
        if (row.kind === 'tool' && this.#scope.events.has('PostToolBatch')) {
          if (!this.#batch.takes(row)) this.#endBatch();
          this.#batch.add(row);
        }
        this.#open.clear();
        this.#lastWord = row.kind === 'reply' && !row.isInterim && !row.isRelayed ? row : undefined;
        this.#isIdle = row.kind === 'reply';
        return row.kind === 'tool' ? this.#call(row) : undefined;
      case 'prompt':
        this.#prompt(row);
        if (row.command && !this.#agent) this.#sign('UserPromptExpansion', row.command, row);
        return row.children.forEach((child) => this.#row(child));
      case 'notice':
        // A task's notice is submitted like a prompt when it wakes an idle session, unless its record says otherwise.
        if (row.topic === 'task' && (row.isSubmitted ?? this.#isIdle)) this.#prompt(row);
        if (row.forkedSkill === 'answered') this.#lastWord = row;
        if (row.topic === 'interrupt' || row.topic === 'error') this.#lastWord = undefined;
        if (row.topic === 'error' && !row.isRetried && !row.label && !this.#agent)
          this.#sign('StopFailure', undefined, row);
        if (row.topic === 'interrupt') this.#interrupt(row);
        return row.children.forEach((child) => this.#row(child));
      case 'compaction':
        for (const event of ['PreCompact', 'PostCompact']) this.#sign(event, row.trigger, row);
        // The summary is written by an agent with no type, whose start fires nothing.
        if (this.#scope.rules.compactsWithAgent) this.#sign('SubagentStop', '', row);
        return this.#agent ? undefined : this.#sign('SessionStart', 'compact', row);
      case 'event':
        this.#settleBefore(row.event.event);
        return this.#sign(row.event.event, row.event.value, row, 'event');
      case 'hook':
        return this.#run(row);
      default:
    }
  }

  #prompt(row: Row): void {
    this.#stop();
    this.#isIdle = false;
    // An earlier prompt can lack its line: the client stops waiting for a logger once another hook has blocked.
    const followsAnother = row.uuid !== undefined && this.#open.get('UserPromptSubmit')?.signs.includes('conversation');
    if (followsAnother) this.#open.delete('UserPromptSubmit');
    // A prompt's own line in an event log is the better sign.
    if (!this.#agent && !row.children.some(({kind}) => kind === 'event'))
      this.#sign('UserPromptSubmit', undefined, row);
  }

  #restart(event: string, value: string | undefined, row: Row): void {
    this.#endBatch();
    this.#stop();
    this.#sign(event, value, row);
  }

  #interrupt(row: Row): void {
    this.#batch.interrupt();
    if (!this.#agent) this.#sign('Interrupt', 'user', row);
  }

  /** A Stop or a batch is normally added at the next row. Its record comes sooner, so it is added now for the two to pair. */
  #settleBefore(event: string): void {
    if (event.endsWith('Stop')) this.#stop();
    else if (event === 'PostToolBatch') this.#endBatch();
  }

  #endBatch(): void {
    const fired = this.#batch.end();
    if (fired) this.#sign('PostToolBatch', undefined, fired);
  }

  #stop(): void {
    if (this.#lastWord) this.#endBatch();
    if (this.#lastWord && !this.#agent?.isInternal) {
      this.#sign(this.#agent ? 'SubagentStop' : 'Stop', this.#agent?.type, this.#lastWord);
    }
    this.#lastWord = undefined;
  }

  #call(row: Row<'tool'>): void {
    const {call, uuid, source, turn} = row;
    const {rules, events} = this.#scope;
    const lines = rowsOfKind(row.children, 'event').map(({event}) => event);
    const logged = lines.map(({event}) => event);
    const tool = lines[0]?.value ?? rules.toolName(call);
    const isEndLogged = logged.some((event) => event.startsWith('Post'));
    const shown =
      tool === undefined ? [] : rules.eventsOfCall(call).filter((event) => !isEndLogged || !event.startsWith('Post'));
    if (call.result?.isApproved) shown.push('PermissionRequest');
    for (const event of logged.length > 0 ? new Set([...shown, ...logged]) : shown) {
      if (!events.has(event)) continue;
      const at = event.startsWith('Post') ? (call.result?.at ?? row.at) : row.at;
      // A logged event is this session's own, even when the call was copied: a branch takes running subagents along.
      const isLogged = logged.includes(event);
      const anchor = {at, uuid: isLogged ? undefined : uuid, source, turn};
      this.#add(event, tool, anchor, call).signs.push(isLogged ? 'event' : 'conversation');
    }
    for (const inner of call.inner ?? []) this.#call({...inner, turn});
  }

  /** The runs of tool events and those of other logs are placed afterwards, by call id or by time. */
  #run(row: Row<'hook'>): void {
    const {run} = row;
    if (run.isPlacedByTime || isToolEvent(run.event)) return;
    this.#settleBefore(run.event);
    const value = firingValue(run.name);
    const open = this.#openMoment(run.event, value);
    const isAnother = (other: HookRun): boolean =>
      isBlockedPrompt(other) ||
      (isObserved(other) && isObserved(run) && (other.command === run.command || other.name !== run.name));
    const moment =
      open && !open.runs.some(isAnother)
        ? open
        : this.#add(run.event, value, {at: row.at, uuid: run.uuid, source: row.source, turn: row.turn});
    moment.value = value ?? moment.value;
    moment.runs.push(run);
    // A blocked prompt has no row to be its sign.
    if (isBlockedPrompt(run)) moment.signs.push('conversation');
  }

  /** A session can start twice with no reply between. How it first started is a guess, which any record overrides. */
  #openMoment(event: string, value: string | undefined): Moment | undefined {
    const open = this.#open.get(event);
    const isAnother =
      event === 'SessionStart' && open !== this.moments[0] && value && open?.value && open.value !== value;
    return isAnother ? undefined : open;
  }

  #sign(event: string, value: string | undefined, anchor: Anchor, sign: Sign = 'conversation'): void {
    const open = this.#openMoment(event, value);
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
