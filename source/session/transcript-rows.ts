import {sourceOf, type Entry} from './entry.js';
import {type HookRun, type Row, type RowKind} from './model.js';

type Details<Kind extends RowKind> = Omit<Row<Kind>, 'kind' | 'at' | 'source' | 'uuid' | 'turn' | 'children'>;
type Place = Pick<Entry, 'at' | 'uuid' | 'file' | 'line' | 'offset'>;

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

export function joinResult(row: Row<'tool'>, result: Entry<'result'>): void {
  row.call.result = result;
  if (row.at !== undefined && result.at !== undefined) row.call.durationMs = Math.max(0, result.at - row.at);
}

/** Builds one thread's rows from its transcript entries, in file order. */
class TranscriptRows {
  readonly rows: Row[] = [];
  readonly #calls: Map<string, Row<'tool'>>;
  readonly #earlyResults = new Map<string, Entry<'result'>>();
  readonly #answeredParents = new Set<string>();
  /** A slash command is a prompt only once something shows that it reached the model. */
  #command: {readonly index: number; readonly entry: Entry<'notice'>} | undefined;
  #queued: {readonly row: Row<'prompt'>; readonly isUnconfirmed: boolean} | undefined;

  constructor(calls: Map<string, Row<'tool'>>) {
    this.#calls = calls;
  }

  add(entry: Entry): void {
    switch (entry.kind) {
      case 'prompt':
        return this.#prompt(entry);
      case 'reply':
      case 'thinking':
        this.#confirmCommand(false);
        return void this.rows.push(newRow(entry.kind, entry, {text: entry.text, model: entry.model}));
      case 'call':
        return this.#call(entry);
      case 'result':
        return this.#result(entry);
      case 'compaction':
        return this.#compaction(entry);
      case 'notice':
        return this.#notice(entry);
      case 'unknown':
        return void this.rows.push(newRow('unknown', entry, {text: entry.text, label: entry.label}));
      case 'unread':
        return void this.rows.push(
          newRow('notice', entry, {topic: 'unread', text: `Line ${entry.line}: ${entry.text}`}),
        );
      default:
    }
  }

  /** Gives results whose call is not in the log a row of their own. */
  finish(): Row[] {
    const orphans = new Map([...this.#earlyResults.values()].map((result) => [result.offset, result]));
    return this.rows.filter((row) => row.kind !== 'notice' || row.label !== 'result' || orphans.has(row.source.offset));
  }

  #prompt(entry: Entry<'prompt'>): void {
    this.#command = undefined;
    const {text, isQueued, isUnconfirmed = false, parentUuid} = entry;
    // The queue operation and the attachment can both record one prompt.
    const twin = this.#queued;
    this.#queued = undefined;
    if (twin?.row.text === text && twin.isUnconfirmed !== isUnconfirmed) return;
    const isRewind = !isQueued && parentUuid !== undefined && this.#answeredParents.has(parentUuid);
    if (parentUuid && !isQueued) this.#answeredParents.add(parentUuid);
    const row = newRow('prompt', entry, {text, isQueued, isRewind});
    if (isQueued) this.#queued = {row, isUnconfirmed};
    this.rows.push(row);
  }

  #confirmCommand(isSkill: boolean): void {
    if (!this.#command) return;
    const {index, entry} = this.#command;
    this.rows[index] = newRow('prompt', entry, {text: entry.text, command: entry.label, isSkill});
    this.#command = undefined;
  }

  #notice(entry: Entry<'notice'>): void {
    const {topic, text, label, status, callId} = entry;
    const isBody = !callId && (topic === 'skill' || (topic === 'injected' && label === 'meta'));
    if (isBody) this.#confirmCommand(true);
    else if (topic === 'command') this.#command = {index: this.rows.length, entry};
    else if (topic === 'output' || topic === 'task' || topic === 'shell' || topic === 'peer') this.#command = undefined;
    this.rows.push(newRow('notice', entry, {topic, text, label, status, callId}));
  }

  #call(entry: Entry<'call'>): void {
    this.#confirmCommand(false);
    const {callId: id, name, input, model} = entry;
    if (this.#calls.has(id)) return;
    const row = newRow('tool', entry, {
      text: entry.text,
      call: {id, name, input, model, isInTranscript: true, agentIds: []},
    });
    this.#calls.set(id, row);
    this.rows.push(row);
    const result = this.#earlyResults.get(id);
    if (result) joinResult(row, result);
    this.#earlyResults.delete(id);
  }

  #result(entry: Entry<'result'>): void {
    const row = this.#calls.get(entry.callId);
    if (row) return void (row.call.result ?? joinResult(row, entry));
    this.#earlyResults.set(entry.callId, entry);
    this.rows.push(newRow('notice', entry, {topic: 'output', label: 'result', text: entry.text, callId: entry.callId}));
  }

  #compaction(entry: Entry<'compaction'>): void {
    const boundary = entry.isSummary ? this.rows.slice(-20).findLast((row) => row.kind === 'compaction') : undefined;
    if (boundary && !boundary.text) boundary.text = entry.text;
    else
      this.rows.push(
        newRow('compaction', entry, {text: entry.text, trigger: entry.trigger, preTokens: entry.preTokens}),
      );
  }
}

/** `calls` is shared by a session's threads, so that a call has one row in all. `runs` maps a trace to the run it opens. */
export function transcriptRows(
  entries: readonly Entry[],
  calls: Map<string, Row<'tool'>>,
  runsOpenedBy: (entry: Entry<'trace'>) => readonly HookRun[],
): Row[] {
  const builder = new TranscriptRows(calls);
  for (const entry of entries) {
    if (entry.kind === 'trace') builder.rows.push(...runsOpenedBy(entry).map(hookRow));
    else builder.add(entry);
  }
  return builder.finish();
}
