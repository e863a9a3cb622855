import {entriesOfKind, sourceOf, type Entry} from '../formats/entry.js';
import {clientTotals, type ClientTotal} from './client-totals.js';
import {reconcile} from './reconcile.js';
import {loggedResponses} from './responses.js';
import {type Usage} from './usage.js';

export type SessionUsage = {
  /** All that the session spent: its responses, and what the client's own totals hold beyond them. */
  readonly usage: readonly Usage[];
  /** For a fork that a history opened: its usage without what its relatives paid for. */
  readonly ownUsage?: readonly Usage[];
  /** What `usage` was made from, so that it can be made again without what a fork copied. */
  readonly ledger?: {readonly logged: readonly Usage[]; readonly totals: readonly ClientTotal[]};
  /** What the client added to the context by itself, in every thread. */
  readonly sent?: ReadonlyArray<Entry<'sent'>>;
  /** The session that its latest copied response names as its maker, and that response's time. */
  readonly copiedFrom?: {readonly id: string; readonly at?: number};
};

/** Subagents that a call's result reports, and of which no response was logged. */
function missingSubagents(entries: readonly Entry[], responses: ReadonlyArray<Entry<'usage'>>): Usage[] {
  const logged = new Set(responses.map(({agent}) => agent));
  const missing = new Map<string, Usage>();
  for (const entry of entries) {
    if (entry.kind !== 'result' || !entry.spawned || !hasOwnTranscript(entry)) continue;
    const {spawned, callId, at, agent} = entry;
    if (logged.has(spawned) || logged.has(callId)) continue;
    const messageId = `subagent ${spawned} ${callId}`;
    const source = sourceOf(entry);
    missing.set(messageId, {messageId, form: 'missing', charges: [], gap: 'missing-subagent', at, agent, source});
  }
  return [...missing.values()];
}

/** A teammate is a session of its own, and a workflow's id is not that of a subagent. */
const hasOwnTranscript = ({status, spawned}: Entry<'result'>): boolean =>
  ['completed', 'async_launched'].includes(status ?? '') && !/@|^wf_/.test(spawned!);

function originOf(id: string, responses: ReadonlyArray<Entry<'usage'>>): SessionUsage['copiedFrom'] {
  // A file in which every record has another session's id was only renamed.
  const hasOwn = responses.some(({madeIn}) => madeIn === id);
  const makerOf = ({copiedFrom, madeIn}: Entry<'usage'>): string => copiedFrom ?? (hasOwn ? madeIn : undefined) ?? id;
  const copied = responses.findLast((entry) => entry.agent === undefined && makerOf(entry) !== id);
  return copied && {id: makerOf(copied), at: copied.at};
}

export function sessionUsage(id: string, entries: readonly Entry[]): SessionUsage {
  const responses = entriesOfKind(entries, 'usage');
  const logged = [...loggedResponses(responses), ...missingSubagents(entries, responses)];
  const totals = clientTotals(entries);
  return {
    usage: reconcile(logged, totals),
    ledger: totals.length > 0 ? {logged, totals} : undefined,
    sent: entriesOfKind(entries, 'sent'),
    copiedFrom: originOf(id, responses),
  };
}
