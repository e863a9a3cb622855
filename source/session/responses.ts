import {getOrAdd, sumOf} from '../base/collections.js';
import {promptTokens, tokenTotal} from '../formats/charge.js';
import {sourceOf, type Entry} from '../formats/entry.js';
import {type Usage} from './usage.js';

type UsageEntry = Entry<'usage'>;

type Response = {readonly first: UsageEntry; last: UsageEntry; best: UsageEntry; hasCall: boolean};

const sizeOf = ({charges}: UsageEntry): number => sumOf(charges, tokenTotal);

/** Each request of a thread is larger than the one before, so the size of the prompt tells two responses apart. */
function continues({last, hasCall}: Response, entry: UsageEntry): boolean {
  if (entry.parentUuid === last.uuid) return true;
  if (entry.providerRequestId && entry.providerRequestId === last.providerRequestId) return true;
  const [before, now] = [promptTokens(last.charges[0]!), promptTokens(entry.charges[0]!)];
  if (before > 0 && now > 0) return before === now;
  // With no sizes to go by, only a call's result, or a copy in another place, can part one response's records.
  return hasCall || entry.file !== last.file || entry.agent !== last.agent || entry.parentUuid === undefined;
}

/** A response's records repeat its counts, or grow toward the final ones. */
function isBetter(entry: UsageEntry, known: UsageEntry): boolean {
  const lead = sizeOf(entry) - sizeOf(known) || Number(!entry.isUnfinished) - Number(!known.isUnfinished);
  // A forked subagent repeats responses that the main thread paid for.
  return lead > 0 || (lead === 0 && Boolean(known.agent) && !entry.agent);
}

/** The responses under each message id: one, unless a gateway reuses the id. */
function responsesById(entries: readonly UsageEntry[]): Iterable<Response[]> {
  const byId = new Map<unknown, Response[]>();
  const byRecord = new Map<string | undefined, Response>();
  for (const entry of entries) {
    const namesakes = getOrAdd(byId, entry.messageId || entry, () => []);
    const latest = namesakes.at(-1);
    const original = latest && entry.uuid ? byRecord.get(entry.uuid) : undefined;
    let response = original?.first.messageId === entry.messageId ? original : undefined;
    response ??= latest && continues(latest, entry) ? latest : undefined;
    if (!response) namesakes.push((response = {first: entry, last: entry, best: entry, hasCall: false}));
    else if (isBetter(entry, response.best)) response.best = entry;
    response.last = entry;
    response.hasCall ||= entry.hasCall ?? false;
    byRecord.set(entry.uuid, response);
  }
  return byId.values();
}

/** One usage for each response, with its largest counts. */
export function loggedResponses(entries: readonly UsageEntry[]): Usage[] {
  const usage: Usage[] = [];
  for (const namesakes of responsesById(entries)) {
    for (const {first, best} of namesakes) {
      // An id with no digit in it is a constant, which other sessions will have too.
      const isUnique = namesakes.length === 1 && /\d/.test(best.messageId);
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
