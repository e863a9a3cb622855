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

/** A teammate is a session of its own, and a workflow's id is not that of a subagent. */
const startedSubagent = ({status, spawned = '', report, ranAs}: Entry<'result'>): boolean =>
  (report !== undefined || (spawned !== '' && status !== undefined && ranAs === undefined)) && !/@|^wf_/.test(spawned);

/** Subagents that a call's result reports, and of which no response was logged. */
function missingSubagents(entries: readonly Entry[], responses: ReadonlyArray<Entry<'usage'>>): Usage[] {
  const receipts = entriesOfKind(entries, 'result').filter(startedSubagent);
  if (receipts.length === 0) return [];
  const logged = new Set(responses.map(({agent, placement}) => agent ?? placement));
  const named = new Set(receipts.flatMap(({spawned, callId}) => [spawned ?? callId, callId]));
  // Older releases do not name the subagent, so any log that no result names may be its own.
  const hasUnnamedLog = [...logged].some((agent) => agent !== undefined && !named.has(agent));
  const missing = new Map<string, Usage>();
  for (const receipt of receipts) {
    const {spawned, callId, at, agent} = receipt;
    if (logged.has(callId) || (spawned ? logged.has(spawned) : hasUnnamedLog)) continue;
    const messageId = `subagent ${spawned} ${callId}`;
    missing.set(messageId, {
      messageId,
      form: 'missing',
      charges: [],
      gap: 'missing-subagent',
      at,
      agent,
      source: sourceOf(receipt),
    });
  }
  return [...missing.values()];
}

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
