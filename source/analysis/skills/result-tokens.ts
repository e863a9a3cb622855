import {firstIndexWhere} from '../../base/collections.js';
import {type Row} from '../../session/model.js';
import {tokenTotal, type Usage} from '../../session/usage.js';

/**
 * Estimates the tokens that each call's result added to the context: the growth from one response to the next, shared
 * among the results in between. `usage` and `calls` are one thread's.
 */
export function resultTokens(usage: readonly Usage[], calls: ReadonlyArray<Row<'tool'>>): Map<Row, number> {
  const responses = usage
    .flatMap(({at, charges: [charge]}) => (at !== undefined && charge && tokenTotal(charge) > 0 ? [{at, charge}] : []))
    .sort((a, b) => a.at - b.at);
  const nextResponse = ({call}: Row<'tool'>): number =>
    firstIndexWhere(responses, ({at}) => at > (call.result?.at ?? Infinity));
  const estimates = new Map<Row, number>();
  for (const [index, sharers] of Map.groupBy(calls, nextResponse)) {
    const [before, after] = [responses[index - 1]?.charge, responses[index]?.charge];
    const growth = before && after ? tokenTotal(after) - after.output - tokenTotal(before) : -1;
    // The context shrinks at a compaction, which says nothing of the results.
    if (growth >= 0) for (const row of sharers) estimates.set(row, Math.round(growth / sharers.length));
  }
  return estimates;
}
