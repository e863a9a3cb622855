import {firstIndexWhere} from '../base/collections.js';
import {textOf} from '../base/files/json.js';
import {commandOf} from '../formats/action.js';
import {hookStagesOf, sourceOf, type Entry} from '../formats/entry.js';
import {isToolEvent} from '../formats/hooks/hook-events.js';
import {type Row} from './model.js';
import {pairPrompts} from './event-prompts.js';
import {joinResult, newRow} from './transcript-rows.js';

type HookEvent = Entry<'event'>;
type ToolRow = Row<'tool'>;

const CALL_EVENT = /^P(?:re|ost)ToolUse/;
const COMPARED_INPUT = ['command', 'file_path', 'pattern', 'url', 'description'];
const COMPARED_CHARACTERS = 200;

const eventRow = (event: HookEvent): Row<'event'> => newRow('event', event, {event, text: event.text});

// Hooks see the input after the client has filled in defaults, so only the fields that name the target are compared.
const callSignature = (name: string | undefined, input: HookEvent['input']): string =>
  [name, ...COMPARED_INPUT.map((key) => textOf(input?.[key]).slice(0, COMPARED_CHARACTERS))].join('\n');

const eventSignature = ({value = '', input}: HookEvent): string => (input ? callSignature(value, input) : value);

/** Codex adds its reason for asking to a permission request's input, as a description. */
const announcement = (event: HookEvent): string =>
  eventSignature(event.input?.['command'] ? {...event, input: {...event.input, description: ''}} : event);

function callRow(event: HookEvent, id: string): ToolRow {
  const {value: name = 'unknown', input = {}, action = {kind: 'other'}} = event;
  return newRow('tool', event, {
    text: textOf(input),
    call: {id, name, input, action, isInTranscript: false, agentIds: []},
  });
}

function finishCall(row: ToolRow, event: HookEvent): void {
  const {call} = row;
  if (!call.result) {
    const {text, at, facts} = event;
    const isError = event.event === 'PostToolUseFailure';
    joinResult(row, {...facts, ...sourceOf(event), kind: 'result', callId: call.id, text, at, isError});
  }
  call.durationMs = event.durationMs ?? call.durationMs;
}

export type CallIndex = {
  /** All of the session's calls, by id. Calls known only from events are added. */
  readonly byId: Map<string, ToolRow>;
  /** The calls that an event with no call id may be about, in order. */
  readonly candidates: readonly ToolRow[];
};

/** Finds each event's row, or makes the row where the transcript lacks it. */
export class EventJoiner {
  readonly #calls: Map<string, ToolRow>;
  readonly #prompts: Map<HookEvent, Row | undefined>;
  /** For logs without call ids: by stage and signature, the calls that fire the stage and how many have had it. */
  readonly #queues = new Map<string, {readonly rows: ToolRow[]; taken: number}>();
  /** By signature, the call of the latest PreToolUse: a PermissionRequest follows it, and never has an id. */
  readonly #announced = new Map<string, ToolRow>();
  readonly #lacksIds: boolean;
  readonly #scripts: readonly ToolRow[];

  constructor(rows: readonly Row[], events: readonly HookEvent[], calls: CallIndex) {
    this.#calls = calls.byId;
    this.#prompts = pairPrompts(rows, events);
    this.#lacksIds = events.some(({event, callId}) => CALL_EVENT.test(event) && !callId);
    this.#scripts = calls.candidates.filter(({call}) => call.action.kind === 'script');
    for (const row of calls.candidates) this.#remember(row);
  }

  rowFor(event: HookEvent): {readonly row: Row; readonly isNew: boolean} {
    const existing = isToolEvent(event.event) ? this.#call(event) : this.#prompts.get(event);
    const row = existing ?? this.#made(event);
    if (row.kind !== 'event') row.children.push(eventRow(event));
    if (row.kind === 'tool' && event.event === 'PreToolUse') this.#announced.set(announcement(event), row);
    if (row.kind === 'tool' && event.event.startsWith('PostToolUse')) finishCall(row, event);
    return {row, isNew: !existing};
  }

  #queue(stage: string, signature: string): {readonly rows: ToolRow[]; taken: number} {
    return this.#queues.getOrInsertComputed(stage + signature, () => ({rows: [], taken: 0}));
  }

  #remember(row: ToolRow): void {
    const {name, input, result} = row.call;
    if (!this.#lacksIds) return;
    for (const signature of [callSignature(name, input), name]) {
      for (const stage of hookStagesOf(result)) this.#queue(stage, signature).rows.push(row);
    }
  }

  #call(event: HookEvent): ToolRow | undefined {
    if (event.callId) return this.#calls.get(event.callId) ?? this.#innerCall(event, event.callId);
    if (event.event.startsWith('Permission')) return this.#announced.get(announcement(event));
    const queue = this.#queue(event.event === 'PreToolUse' ? 'Pre' : 'Post', eventSignature(event));
    return queue.rows[queue.taken++];
  }

  /** A script's call that was stopped or failed is in the transcript under another id, or not at all. */
  #innerCall(event: HookEvent, id: string): ToolRow | undefined {
    const {at = -Infinity, action} = event;
    const script = this.#scripts[firstIndexWhere(this.#scripts, (row) => (row.at ?? 0) > at) - 1]?.call;
    if (!script || at > (script.result?.at ?? Infinity)) return undefined;
    const inner = (script.inner ??= []);
    const command = action && commandOf(action);
    const isSame = ({call, children}: ToolRow): boolean =>
      command !== undefined && commandOf(call.action) === command && !children.some(({kind}) => kind === 'event');
    let row = inner.find(isSame);
    if (!row) inner.push((row = callRow(event, id)));
    this.#calls.set(id, row);
    return row;
  }

  #made(event: HookEvent): Row {
    if (this.#prompts.has(event) && event.text) return newRow('prompt', event, {text: event.text});
    if (!CALL_EVENT.test(event.event)) return eventRow(event);
    const id = event.callId ?? `${event.file}:${event.line}`;
    const row = callRow(event, id);
    this.#calls.set(id, row);
    this.#remember(row);
    return row;
  }
}
