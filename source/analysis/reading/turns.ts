import {firstIndexWhere, groupBy} from '../../session/collections.js';
import {type Source} from '../../session/entry.js';
import {runningTimes} from '../../session/event-rows.js';
import {rowsOfKind, type Row, type Session, type Usage} from '../../session/model.js';
import {spendOf, type Spend} from '../../session/usage.js';
import {subagentsOf} from './links.js';
import {branchesOf} from './subagent-tree.js';

/** One response of the main thread's model. */
export type Request = {
  readonly usage: Usage;
  readonly turn: number;
  /** The tokens that the model was sent. */
  readonly context: number;
  readonly followsCompaction: boolean;
  /** Most of the context before it was written to the cache anew, as after a long pause or a change of model. */
  readonly rebuildsCache: boolean;
};

export type Turn = {
  /** 0 is what came before the first prompt. */
  readonly number: number;
  readonly prompt?: Row<'prompt'>;
  readonly rows: readonly Row[];
  readonly requests: readonly Request[];
  /** Of the subagents that the turn started, at any depth and whenever they ended. */
  readonly delegated: readonly Usage[];
  readonly spend: Spend;
};

const keyOf = ({offset, file}: Source): string => `${offset} ${file}`;

export function requestsOf({main: {rows}, usage: all}: Session): Request[] {
  const indexes = new Map(rows.map(({source}, index) => [keyOf(source), index]));
  const times = runningTimes(rows);
  const compactions = [...rows.keys()].filter((index) => rows[index]!.kind === 'compaction');
  const requests: Request[] = [];
  let compactionsSeen = 0;
  for (const usage of all) {
    const [charge] = usage.charges;
    if (usage.agent !== undefined || !charge) continue;
    // A response whose record made no row, such as empty thinking, is placed by its time.
    const index = indexes.get(keyOf(usage.source)) ?? firstIndexWhere(times, (at) => at > (usage.at ?? Infinity)) - 1;
    const context = charge.input + charge.cacheRead + charge.cacheWrite;
    const compactionsBefore = firstIndexWhere(compactions, (position) => position > index);
    const followsCompaction = compactionsBefore > compactionsSeen;
    compactionsSeen = Math.max(compactionsSeen, compactionsBefore);
    const half = (requests.at(-1)?.context ?? 0) / 2;
    const rebuildsCache = !followsCompaction && charge.cacheRead < half && charge.cacheWrite > half;
    requests.push({usage, turn: rows[index]?.turn ?? 0, context, followsCompaction, rebuildsCache});
  }
  return requests;
}

/** The main thread's turns. Their spends add up to the session's. */
export function turnsOf(session: Session): Turn[] {
  const rowsByTurn = groupBy(session.main.rows, ({turn}) => turn);
  const requestsByTurn = groupBy(requestsOf(session), ({turn}) => turn);
  const usageByAgent = groupBy(session.usage, ({agent}) => agent);
  const turns = [...new Set([0, ...rowsByTurn.keys()])].map((number): Turn => {
    const rows = rowsByTurn.get(number) ?? [];
    const requests = requestsByTurn.get(number) ?? [];
    const started = branchesOf(
      session,
      rows.flatMap((row) => subagentsOf(row, session)),
    );
    const delegated = started.flatMap(({agent}) => usageByAgent.get(agent.id) ?? []);
    const spend = spendOf([...requests.map(({usage}) => usage), ...delegated]);
    return {number, prompt: rowsOfKind(rows, 'prompt')[0], rows, requests, delegated, spend};
  });
  return turns.filter(({prompt, requests, delegated}) => prompt || requests.length + delegated.length > 0);
}
