import {firstIndexWhere} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {promptTokens} from '../../formats/charge.js';
import {type Entry, type Source} from '../../formats/entry.js';
import {threadsOf, type Session, type Thread} from '../../session/model.js';
import {type Usage} from '../../session/usage.js';
import {PieceReader, REPLIES, type Piece} from './pieces.js';

export type Slot = NonNullable<Entry<'sent'>['slot']>;

/** One request of a thread, with what was added to the context since the request before. */
export type Step = {
  readonly usage: Usage;
  added: Piece[];
  /** What opens every request from this one on, where that was logged anew. */
  slots?: Partial<Record<Slot, Piece[]>>;
  followsCompaction?: boolean;
  /** The tools that the response called. */
  readonly tools: string[];
};

type Position = (source: Source, at: number | undefined) => number;

/** Times tie and go backwards, so the place in the file decides wherever there is only one file. */
function positionIn(usage: readonly Usage[], pieces: readonly Piece[]): Position {
  const {file} = usage[0]!.source;
  const isInOneFile =
    usage.every(({source}) => source.file === file) &&
    pieces.every(({source, kind}) => source.file === file || kind !== 'reply');
  return isInOneFile ? ({offset}) => offset : (_, at) => at ?? 0;
}

/** Where each response begins. Its counts are either on its own records, or on a line that follows them. */
function startsOf(usage: readonly Usage[], {rows}: Thread, replies: readonly number[], position: Position): number[] {
  const rowOffsets = new Set(rows.map(({source}) => source.offset));
  let previous = -Infinity;
  return usage.map(({source, at, startOffset = source.offset}) => {
    const own = position({...source, offset: startOffset}, at);
    const firstReply = rowOffsets.has(startOffset)
      ? own
      : replies[firstIndexWhere(replies, (reply) => reply > previous)];
    previous = position(source, at);
    return Math.min(own, firstReply ?? own);
  });
}

function fillSlots(
  stepAt: (entry: Entry<'sent'>) => Step | undefined,
  steps: readonly Step[],
  sent: ReadonlyArray<Entry<'sent'>>,
  reader: PieceReader,
): void {
  for (const [slot, entries] of Map.groupBy(sent, (entry) => entry.slot)) {
    if (!slot) continue;
    const exactFrom = entries.findIndex(({isFallback}) => !isFallback);
    for (const [index, entry] of entries.entries()) {
      if (entry.isFallback && exactFrom >= 0 && index > exactFrom) continue;
      // The first request's definitions may be logged just after its response.
      const step = index === 0 && stepAt(entry) === steps[1] ? steps[0] : stepAt(entry);
      if (step) step.slots = {...step.slots, [slot]: reader.ofSent(entry)};
    }
  }
}

function threadSteps(
  thread: Thread,
  responses: readonly Usage[],
  sent: ReadonlyArray<Entry<'sent'>>,
  reader: PieceReader,
): Step[] {
  const pieces = sent.flatMap((entry) => (entry.slot ? [] : reader.ofSent(entry)));
  for (const row of thread.rows) reader.addRow(row, pieces);
  const position = positionIn(responses, pieces);
  const placed = pieces
    .map((piece) => ({piece, place: position(piece.source, piece.at)}))
    .sort((a, b) => a.place - b.place);
  const usage = responses.toSorted((a, b) => position(a.source, a.at) - position(b.source, b.at));
  const replies = placed.filter(({piece}) => piece.name === REPLIES).map(({place}) => place);
  const starts = startsOf(usage, thread, replies, position);
  const steps = usage.map((one): Step => ({usage: one, added: [], tools: []}));
  let next = 0;
  for (const {piece, place} of placed) {
    while (next < steps.length && starts[next]! <= place) next++;
    if (piece.kind === 'reply' && piece.row?.kind === 'tool') steps[next - 1]?.tools.push(piece.row.call.name);
    const step = steps[next];
    if (step && piece.row?.kind === 'compaction') Object.assign(step, {added: [], followsCompaction: true});
    step?.added.push(piece);
  }
  const stepAt = (entry: Entry<'sent'>): Step | undefined =>
    steps[firstIndexWhere(starts, (start) => start > position(entry, entry.at))];
  fillSlots(stepAt, steps, sent, reader);
  return steps;
}

/** The requests of each thread that made any, by the thread's id. */
export const stepsOf = memoised((session: Session): Map<string | undefined, Step[]> => {
  const reader = new PieceReader(session);
  const sent = Map.groupBy(session.sent ?? [], ({agent}) => agent);
  const responses = Map.groupBy(
    session.usage.filter(
      ({form, charges}) => form === 'response' && charges[0]!.output + promptTokens(charges[0]!) > 0,
    ),
    ({agent}) => agent,
  );
  return new Map(
    threadsOf(session)
      .filter(({id}) => responses.has(id))
      .map((thread) => [thread.id, threadSteps(thread, responses.get(thread.id)!, sent.get(thread.id) ?? [], reader)]),
  );
});
