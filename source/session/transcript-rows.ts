import {sourceOf, type Entry, type NoticeTopic} from '../formats/entry.js';
import {type HookRun} from './hooks/hook-run.js';
import {type Row, type RowKind} from './model.js';

type Details<Kind extends RowKind> = Omit<Row<Kind>, 'kind' | 'at' | 'source' | 'uuid' | 'turn' | 'children'>;
type Place = Pick<Entry, 'at' | 'uuid' | 'file' | 'line' | 'offset'>;

/** After one of these, a reply is no longer an answer to the slash command before it. */
const ENDS_COMMAND = new Set<NoticeTopic>(['output', 'task', 'shell', 'peer']);

export function newRow<Kind extends RowKind>(kind: Kind, place: Place, details: Details<Kind>): Row<Kind> {
  const row = {kind, at: place.at, source: sourceOf(place), uuid: place.uuid, turn: 0, children: []};
  return Object.assign(row, details) as unknown as Row<Kind>;
}

export const hookRow = (run: HookRun): Row<'hook'> =>
  newRow(
    'hook',
    {...run.sources[0], at: run.at},
    {run, text: run.message ?? run.context ?? run.stderr ?? run.stdout ?? ''},
  );

export function joinResult({call, at}: Row<'tool'>, result: Entry<'result'>): void {
  call.result = result;
  if (result.isAbandoned) return;
  const start = call.startedAt ?? at;
  // Equal times are no measurement: the oldest logs give every record the time of their first.
  const elapsedMs =
    start === undefined || result.at === undefined || result.at === start ? undefined : Math.max(0, result.at - start);
  call.durationMs = result.durationMs ?? elapsedMs ?? call.durationMs;
}

/** Some gateways number the calls of each response from zero. Any other call with a known id is a copy. */
const reusesId = (
  {file, text, responseId, placement}: Entry<'call'>,
  {source, call, text: earlierText}: Row<'tool'>,
): boolean =>
  call.result !== undefined &&
  !placement &&
  file === source.file &&
  (text !== earlierText || responseId !== call.responseId);

function withOutcome(receipt: Entry<'result'> | undefined, outcome: Entry<'result'>): Entry<'result'> {
  if (!receipt) return outcome;
  const {text, isError, exitCode, at, durationMs} = outcome;
  return {...receipt, text: receipt.text + text, isError, exitCode, at, durationMs, isReceipt: undefined};
}

/** Builds one thread's rows from its transcript entries, in file order. */
class TranscriptRows {
  readonly rows: Row[] = [];
  readonly #calls: Map<string, Row<'tool'>>;
  /** Results met before their call, each with the row that shows it unless the call turns up. */
  readonly #earlyResults = new Map<string, {readonly result: Entry<'result'>; readonly row: Row}>();
  readonly #withdrawn = new Set<Row>();
  readonly #answeredParents = new Set<string>();
  /** A slash command is a prompt only once something shows that it reached the model. */
  #command: {readonly index: number; readonly entry: Entry<'notice'>} | undefined;
  /** By text, how many more queue operations than attachments this turn has had. */
  readonly #queued = new Map<string, number>();
  /** A compaction that still waits for its summary. */
  #boundary: Row<'compaction'> | undefined;

  /** The client writes these records ahead of, or after, the messages that they are about. */
  readonly #requestTimes = new Map<string | undefined, number | undefined>();
  readonly #startTimes = new Map<string, number | undefined>();
  /** What was queued mid-turn by something other than a person. The queue's own records do not tell. */
  readonly #queuedByOthers = new Set<string>();

  constructor(entries: readonly Entry[], calls: Map<string, Row<'tool'>>) {
    this.#calls = calls;
    for (const entry of entries) {
      if (entry.kind === 'request') this.#requestTimes.set(entry.requestId, entry.at);
      else if (entry.kind === 'started') this.#startTimes.set(entry.callId, entry.at);
      else if (entry.kind === 'notice' && entry.queuedText) this.#queuedByOthers.add(entry.queuedText);
    }
  }

  add(entry: Entry): void {
    switch (entry.kind) {
      case 'prompt':
        return this.#prompt(entry);
      case 'reply':
      case 'thinking':
        return this.#said(entry);
      case 'call':
        return this.#call(entry);
      case 'result':
        return this.#result(entry);
      case 'compaction':
        return this.#compaction(entry);
      case 'notice':
        return this.#notice(entry);
      case 'unknown':
        return void this.rows.push(
          newRow('unknown', entry, {text: entry.text, label: entry.label, hasMessage: entry.hasMessage}),
        );
      case 'unread':
        return void this.rows.push(
          newRow('notice', entry, {topic: 'unread', text: `Line ${entry.line}: ${entry.text}`}),
        );
      default:
    }
  }

  finish(): Row[] {
    return this.#withdrawn.size > 0 ? this.rows.filter((row) => !this.#withdrawn.has(row)) : this.rows;
  }

  #said(entry: Entry<'reply' | 'thinking'>): void {
    this.#confirmCommand(false);
    const said = {text: entry.text, model: entry.model, requestedAt: this.#requestTimes.get(entry.requestId)};
    this.rows.push(
      entry.kind === 'reply'
        ? newRow('reply', entry, {...said, isInterim: entry.isInterim, isRelayed: entry.isRelayed})
        : newRow('thinking', entry, said),
    );
  }

  #prompt(entry: Entry<'prompt'>): void {
    const {text, command, isQueued, isUnconfirmed, goal, plan} = entry;
    if (isUnconfirmed && this.#queuedByOthers.has(text)) return;
    this.#command = undefined;
    if (this.#isSecondRecord(entry)) return;
    const isRewind = entry.isRewind ?? (!isQueued && this.#replacesEarlier(entry));
    this.rows.push(
      newRow('prompt', entry, {text, command, isQueued, isRewind, goal, plan, isFromParent: entry.agent !== undefined}),
    );
  }

  /** A rewind puts a second prompt under the parent of an earlier one, or under none to start again. */
  #replacesEarlier({parentUuid, agent}: Entry): boolean {
    if (parentUuid === undefined || agent !== undefined) return false;
    const isTaken = parentUuid ? this.#answeredParents.has(parentUuid) : this.#answeredParents.size > 0;
    this.#answeredParents.add(parentUuid);
    return isTaken;
  }

  /** The queue operation and the attachment can both record one prompt typed mid-turn. */
  #isSecondRecord({text, isQueued, isUnconfirmed}: Entry<'prompt'>): boolean {
    const surplus = this.#queued.get(text) ?? 0;
    if (isQueued) this.#queued.set(text, surplus + (isUnconfirmed ? 1 : -1));
    else this.#queued.clear();
    return isUnconfirmed ? surplus < 0 : surplus > 0;
  }

  #confirmCommand(isSkill: boolean): void {
    if (!this.#command) return;
    const {index, entry} = this.#command;
    this.rows[index] = newRow('prompt', entry, {
      text: entry.text,
      command: entry.label,
      isSkill,
      isRewind: this.#replacesEarlier(entry),
    });
    this.#command = undefined;
  }

  #notice(entry: Entry<'notice'>): void {
    const {topic, text, label, status, callId, from, isRetried, pullRequest, isSubmitted, forkedSkill} = entry;
    // A stream also reports the end of a task that its caller waits for, which the call's result tells again.
    if (entry.isStreamed && topic === 'task' && !this.#calls.get(callId ?? '')?.call.result) return;
    if (forkedSkill) this.#confirmForkedSkill();
    const isBody = !callId && (topic === 'skill' || (topic === 'injected' && label === 'meta'));
    if (isBody) this.#confirmCommand(true);
    else if (topic === 'command') this.#command = {index: this.rows.length, entry};
    else if (ENDS_COMMAND.has(topic) || entry.endsCommand) this.#command = undefined;
    this.rows.push(
      newRow('notice', entry, {
        topic,
        text,
        label,
        status,
        callId,
        from,
        isRetried,
        pullRequest,
        isSubmitted,
        forkedSkill,
      }),
    );
  }

  /** A skill that runs as a subagent is logged as plain text. Only its output shows that it was a command. */
  #confirmForkedSkill(): void {
    const index = this.rows.findLastIndex(({kind}) => kind === 'prompt');
    const row = this.rows[index] as Row<'prompt'> | undefined;
    const command = row && /^\/(\S+)/.exec(row.text)?.[1];
    if (command) this.rows[index] = {...row, command, isSkill: true};
  }

  #call(entry: Entry<'call'>): void {
    this.#confirmCommand(false);
    const {callId: id, name, input, action = {kind: 'other'}, model, responseId} = entry;
    const known = this.#calls.get(id);
    if (known && !reusesId(entry, known)) return;
    const row = newRow('tool', entry, {
      text: entry.text,
      requestedAt: this.#requestTimes.get(entry.requestId),
      call: {
        id,
        name,
        input,
        action,
        model,
        responseId,
        startedAt: this.#startTimes.get(id),
        isInTranscript: true,
        agentIds: [],
      },
    });
    this.#calls.set(id, row);
    const outer = this.#calls.get(entry.outerCallId ?? '')?.call;
    (outer ? (outer.inner ??= []) : this.rows).push(row);
    const early = this.#earlyResults.get(id);
    if (!early) return;
    joinResult(row, early.result);
    this.#withdrawn.add(early.row);
  }

  #result(result: Entry<'result'>): void {
    const {callId, text} = result;
    const called = this.#calls.get(callId);
    if (result.isOutcome) return called && joinResult(called, withOutcome(called.call.result, result));
    if (called) return void (called.call.result ?? joinResult(called, result));
    const row = newRow('notice', result, {topic: 'output', label: 'result', text, callId});
    this.#earlyResults.set(callId, {result, row});
    this.rows.push(row);
  }

  #compaction(entry: Entry<'compaction'>): void {
    const {text, trigger, preTokens, isSummary} = entry;
    const boundary = isSummary ? this.#boundary : undefined;
    const row = boundary ?? newRow('compaction', entry, {text, trigger, preTokens});
    if (boundary) boundary.text = text;
    else this.rows.push(row);
    this.#boundary = isSummary ? undefined : row;
  }
}

/** `calls` is shared by a session's threads, so that a call has one row in all. `runs` maps a trace to the run it opens. */
export function transcriptRows(
  entries: readonly Entry[],
  calls: Map<string, Row<'tool'>>,
  runsOpenedBy: (entry: Entry<'trace'>) => readonly HookRun[],
): Row[] {
  const builder = new TranscriptRows(entries, calls);
  for (const entry of entries) {
    if (entry.kind === 'trace') for (const run of runsOpenedBy(entry)) builder.rows.push(hookRow(run));
    else builder.add(entry);
  }
  return builder.finish();
}
