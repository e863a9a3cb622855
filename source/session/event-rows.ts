import {isToolEvent} from '../logs/hook-events.js';
import {textOf} from '../logs/json.js';
import {markedBodies} from './classify/user-text.js';
import {firstIndexWhere, getOrAdd, groupBy, NearestPool} from './collections.js';
import {sourceOf, type Entry} from './entry.js';
import {rowsOfKind, type Row} from './model.js';
import {joinResult, newRow} from './transcript-rows.js';

type HookEvent = Entry<'event'>;
type ToolRow = Row<'tool'>;

const CLOSING_EVENT = /^(?:Stop|StopFailure|SubagentStop|SessionEnd|PostCompact|PostToolBatch|Notification)$/;
const COMPARED_INPUT = ['command', 'file_path', 'pattern', 'url', 'description'];
const COMPARED_CHARACTERS = 200;

const eventRow = (event: HookEvent): Row<'event'> => newRow('event', event, {event, text: event.text});

// Only fields that the index keeps, so that a stored session joins as the whole one does.
const callSignature = (name: string | undefined, input: HookEvent['input']): string =>
  [name, ...COMPARED_INPUT.map((key) => textOf(input?.[key]).slice(0, COMPARED_CHARACTERS))].join('\n');

const promptSignature = (text: string): string => text.trim().slice(0, COMPARED_CHARACTERS).trim();

/** Finds each event's row, or makes the row where the transcript lacks it. */
class EventJoiner {
  readonly #calls: Map<string, ToolRow>;
  readonly #prompts: Map<string, NearestPool<Row>>;
  readonly #alike: Map<string, ToolRow[]>;
  /** For logs without call ids: how many events of one name each signature has had. */
  readonly #taken = new Map<string, number>();

  constructor(rows: readonly Row[], calls: Map<string, ToolRow>) {
    this.#calls = calls;
    const typed = rows.filter((row) => row.kind === 'prompt' || (row.kind === 'notice' && row.topic === 'command'));
    const byText = groupBy(typed, (row) => promptSignature(row.text));
    this.#prompts = new Map([...byText].map(([text, group]) => [text, new NearestPool(group)]));
    this.#alike = new Map();
    for (const row of rowsOfKind(rows, 'tool')) this.#remember(row);
  }

  rowFor(event: HookEvent): {readonly row: Row; readonly isNew: boolean} {
    const existing = this.#existing(event);
    const row = existing ?? this.#made(event);
    if (row.kind !== 'event') row.children.push(eventRow(event));
    if (row.kind === 'tool' && event.event.startsWith('PostToolUse')) finishCall(row, event);
    return {row, isNew: !existing};
  }

  #remember(row: ToolRow): void {
    getOrAdd(this.#alike, callSignature(row.call.name, row.call.input), () => []).push(row);
    getOrAdd(this.#alike, row.call.name, () => []).push(row);
  }

  #existing(event: HookEvent): Row | undefined {
    if (event.event === 'UserPromptSubmit') return this.#prompts.get(promptSignature(event.text))?.take(event.at);
    if (!isToolEvent(event.event)) return undefined;
    if (event.callId) return this.#calls.get(event.callId);
    const signature = event.input ? callSignature(event.value, event.input) : (event.value ?? '');
    const stage = event.event.startsWith('PostToolUse') ? 'Post' : 'Pre';
    const taken = this.#taken.get(stage + signature) ?? 0;
    // A permission event follows its call's PreToolUse, and not every call has one.
    if (event.event.startsWith('Permission')) return this.#alike.get(signature)?.[Math.max(0, taken - 1)];
    this.#taken.set(stage + signature, taken + 1);
    return this.#alike.get(signature)?.[taken];
  }

  #made(event: HookEvent): Row {
    if (event.event === 'UserPromptSubmit' && event.text && !markedBodies(event.text, undefined)) {
      return newRow('prompt', event, {text: event.text});
    }
    if (!/^P(?:re|ost)ToolUse/.test(event.event)) return eventRow(event);
    const {callId: id = `${event.file}:${event.line}`, value: name = 'unknown', input = {}} = event;
    const row = newRow('tool', event, {
      text: textOf(input),
      call: {id, name, input, isInTranscript: false, agentIds: []},
    });
    this.#calls.set(id, row);
    this.#remember(row);
    return row;
  }
}

function finishCall(row: ToolRow, event: HookEvent): void {
  const {call} = row;
  if (!call.result) {
    const {text, at, spawned} = event;
    const isError = event.event === 'PostToolUseFailure';
    joinResult(row, {...sourceOf(event), kind: 'result', callId: call.id, text, at, isError, spawned});
  }
  call.durationMs = event.durationMs ?? call.durationMs;
}

/** For each row, the latest time so far: transcript times can go backwards. */
export function runningTimes(rows: readonly Row[]): number[] {
  let latest = -Infinity;
  return rows.map((row) => (latest = Math.max(latest, row.at ?? -Infinity)));
}

/** `rows` with more rows put before the given indexes. */
export function withInserted(rows: readonly Row[], insertions: ReadonlyArray<readonly [number, Row]>): Row[] {
  const before = groupBy(insertions, ([index]) => index);
  const merged: Row[] = [];
  for (let index = 0; index <= rows.length; index++) {
    for (const [, row] of before.get(index) ?? []) merged.push(row);
    if (index < rows.length) merged.push(rows[index]!);
  }
  return merged;
}

export function withInsertedByTime(rows: Row[], added: readonly Row[]): Row[] {
  if (added.length === 0) return rows;
  const times = runningTimes(rows);
  const inOrder = added.toSorted((a, b) => (a.at ?? Infinity) - (b.at ?? Infinity) || 0);
  return withInserted(
    rows,
    inOrder.map((row) => [firstIndexWhere(times, (at) => at > (row.at ?? Infinity)), row]),
  );
}

/** Joins a thread's events to its rows by id, else by content; the rest are placed by time, in their own order. */
export function withEvents(rows: Row[], events: readonly HookEvent[], calls: Map<string, ToolRow>): Row[] {
  if (events.length === 0) return rows;
  const joiner = new EventJoiner(rows, calls);
  const indexOf = new Map(rows.map((row, index) => [row, index]));
  const joined = events.map((event) => ({event, ...joiner.rowFor(event)}));

  // An event cannot come after the row that a later event opens.
  let ceiling = rows.length;
  const ceilings = joined.toReversed().map(({row, event}) => {
    const opensRow = event.event === 'PreToolUse' || event.event === 'UserPromptSubmit';
    return (ceiling = Math.min(ceiling, (opensRow ? indexOf.get(row) : undefined) ?? ceiling));
  });
  ceilings.reverse();

  const times = runningTimes(rows);
  const insertions: Array<[number, Row]> = [];
  let floor = 0;
  for (const [position, {event, row, isNew}] of joined.entries()) {
    if (!isNew) {
      floor = Math.max(floor, (indexOf.get(row) ?? -1) + 1);
      continue;
    }
    // Loggers cut times to whole seconds, which would put a Stop before the reply that it follows.
    const isCut = event.at !== undefined && event.at % 1000 === 0 && CLOSING_EVENT.test(event.event);
    const at = (event.at ?? -Infinity) + (isCut ? 1000 : 0);
    const byTime = firstIndexWhere(times, (time) => time >= at);
    floor = Math.max(floor, Math.min(byTime, ceilings[position]!));
    insertions.push([floor, row]);
  }
  return withInserted(rows, insertions);
}
