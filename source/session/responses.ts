import {sumOf} from '../base/collections.js';
import {promptTokens, tokenTotal} from '../formats/charge.js';
import {sourceOf, type Entry} from '../formats/entry.js';
import {type Usage} from './usage.js';

type UsageEntry = Entry<'usage'>;

/** The records of one response so far. */
type Draft = {readonly records: UsageEntry[]; last: UsageEntry; hasCall?: boolean; isFinal?: boolean};

const sizeOf = ({charges}: UsageEntry): number => sumOf(charges, tokenTotal);

/** Each request of a thread is larger than the one before, so its size tells two responses with one id apart. */
function continues({last, hasCall, isFinal}: Draft, entry: UsageEntry): boolean {
  const [before, now] = [promptTokens(last.charges[0]!), promptTokens(entry.charges[0]!)];
  if (entry.providerRequestId && entry.providerRequestId === last.providerRequestId) return true;
  if (before > 0 && (before === now || isFinal || last.providerRequestId)) return before === now;
  if (entry.parentUuid === last.uuid) return true;
  // With no size to go by, only a call's result can come between one response's records.
  return before === 0 && (hasCall || entry.parentUuid === undefined);
}

/** Splits the records that one thread has under one message id into responses. */
function splitThread(records: readonly UsageEntry[]): UsageEntry[][] {
  const drafts: Draft[] = [];
  const byUuid = new Map<string | undefined, Draft>();
  for (const entry of records) {
    const latest = drafts.at(-1);
    const original = entry.uuid === undefined ? undefined : byUuid.get(entry.uuid);
    let draft = original ?? (latest && continues(latest, entry) ? latest : undefined);
    if (!draft) drafts.push((draft = {records: [], last: entry}));
    draft.records.push(entry);
    draft.last = entry;
    draft.hasCall ||= entry.hasCall;
    draft.isFinal ||= entry.isFinal;
    byUuid.set(entry.uuid, draft);
  }
  return drafts.map((draft) => draft.records);
}

/** A message id is one response, also where a subagent replays it, unless a gateway gave it to several of one thread. */
function responsesUnder(records: UsageEntry[]): UsageEntry[][] {
  const size = promptTokens(records[0]!.charges[0]!);
  if (records.length === 1 || (size > 0 && records.every(({charges}) => promptTokens(charges[0]!) === size)))
    return [records];
  const counted = records.filter((entry) => sizeOf(entry) > 0);
  const threads = [...Map.groupBy(counted, ({agent}) => agent).values()].map(splitThread);
  return threads.some(({length}) => length > 1) ? threads.flat() : [records];
}

/** A response's records repeat its counts, or grow toward the final ones. */
function better(known: UsageEntry, entry: UsageEntry): UsageEntry {
  const lead = sizeOf(entry) - sizeOf(known) || Number(!entry.isUnfinished) - Number(!known.isUnfinished);
  // A forked subagent repeats responses that the main thread paid for.
  return lead > 0 || (lead === 0 && known.agent && !entry.agent) ? entry : known;
}

/** One usage for each response, with its largest counts. */
export function loggedResponses(entries: readonly UsageEntry[]): Usage[] {
  const byId = new Map<unknown, UsageEntry[]>();
  for (const entry of entries) byId.getOrInsertComputed(entry.messageId || entry, () => []).push(entry);
  const usage: Usage[] = [];
  for (const namesakes of byId.values()) {
    const responses = responsesUnder(namesakes);
    for (const records of responses) {
      const first = records[0]!;
      const best = records.reduce(better);
      // An id with no digit in it is a constant, which other sessions will have too.
      const isUnique = responses.length === 1 && /\d/.test(best.messageId);
      usage.push({
        messageId: isUnique ? best.messageId : `${best.messageId} ${first.uuid ?? `${first.file} ${first.offset}`}`,
        form: 'response',
        charges: best.charges,
        gap: best.isUnfinished && sizeOf(best) > 0 ? 'unfinished-output' : undefined,
        at: best.at,
        agent: best.agent,
        source: sourceOf(best),
        startOffset: first !== best && first.file === best.file ? first.offset : undefined,
      });
    }
  }
  return usage;
}
