import {firstIndexWhere} from '../../base/collections.js';
import {promptTokens} from '../../formats/charge.js';
import {lineKey} from '../../formats/entry.js';
import {runningTimes} from '../../session/event-rows.js';
import {type Session} from '../../session/model.js';
import {spendOf, type Usage, type Spend} from '../../session/usage.js';
import {lostTokens} from '../context/rebuilds.js';
import {turnsOf, type Turn} from '../turns.js';

/** One response of the main thread's model. */
export type Request = {
  readonly usage: Usage;
  readonly turn: number;
  /** The tokens that the model was sent. */
  readonly context: number;
  readonly followsCompaction: boolean;
  /** Much of the context before it was written to the cache anew, as after a long pause or a change of model. */
  readonly rebuildsCache: boolean;
};

export type TurnCost = Turn & {
  readonly requests: readonly Request[];
  /** Of the subagents that the turn started, at any depth and whenever they ended. */
  readonly delegated: readonly Usage[];
  readonly spend: Spend;
};

function requestsOf({main: {rows}}: Session, turns: readonly Turn[]): Request[] {
  const indexes = new Map(rows.map(({source}, index) => [lineKey(source), index]));
  const times = runningTimes(rows);
  const compactions = [...rows.keys()].filter((index) => rows[index]!.kind === 'compaction');
  const requests: Request[] = [];
  let compactionsSeen = 0;
  for (const [turn, usage] of turns.flatMap(({number, usage: own}) => own.map((one) => [number, one] as const))) {
    const [charge] = usage.charges;
    if (usage.agent !== undefined || usage.form !== 'response' || !charge) continue;
    // A response whose record made no row, such as empty thinking, is placed by its time.
    const index = indexes.get(lineKey(usage.source)) ?? firstIndexWhere(times, (at) => at > (usage.at ?? Infinity)) - 1;
    const context = promptTokens(charge);
    const compactionsBefore = firstIndexWhere(compactions, (position) => position > index);
    const followsCompaction = compactionsBefore > compactionsSeen;
    compactionsSeen = Math.max(compactionsSeen, compactionsBefore);
    const before = requests.at(-1)?.usage.charges[0];
    const rebuildsCache = !followsCompaction && before !== undefined && lostTokens(before, charge) > 0;
    requests.push({usage, turn, context, followsCompaction, rebuildsCache});
  }
  return requests;
}

/** The main thread's turns. Their spends add up to the session's. */
export function turnCosts(session: Session): TurnCost[] {
  const turns = turnsOf(session);
  const requests = Map.groupBy(requestsOf(session, turns), ({turn}) => turn);
  return turns
    .filter(({prompt, usage}) => prompt || usage.length > 0)
    .map((turn) => ({
      ...turn,
      requests: requests.get(turn.number) ?? [],
      delegated: turn.usage.filter(({agent}) => agent !== undefined),
      spend: spendOf(turn.usage),
    }));
}
