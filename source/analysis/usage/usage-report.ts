import {localDay} from '../../base/time.js';
import {tokenTotal} from '../../formats/charge.js';
import {sumSpends, type Spend} from '../../session/usage.js';
import {type History} from '../history.js';
import {type Placed, type Selection} from '../selection.js';
import {NOT_ITEMISED, type UsageSlice} from './usage-slices.js';

export const USAGE_AXES = ['day', 'week', 'month', 'project', 'session', 'model', 'agent', 'tool', 'client'] as const;
export type UsageAxis = (typeof USAGE_AXES)[number];

export type UsageGroup = Spend & {
  readonly key: string;
  readonly sessions: number;
  /** What each of its sessions spent. */
  readonly bySession: () => Map<string, Spend>;
};

export type UsageReport = {
  readonly total: Spend;
  /** The part of the total that only the clients' own totals show. */
  readonly notItemised: Spend;
  readonly groups: UsageGroup[];
};

type Owner = Omit<Placed, 'id'> & {readonly sessionId: string};
type Keyed = {readonly key: string; readonly sessionId: string; readonly spend: Spend; readonly isNotItemised: boolean};

export const isPeriod = (axis: UsageAxis): boolean => axis === 'day' || axis === 'week' || axis === 'month';

function mondayOf(day: string): string {
  const date = new Date(`${day}T12:00`);
  return localDay(date.setDate(date.getDate() - ((date.getDay() + 6) % 7)));
}

const KEYS: Readonly<Record<Exclude<UsageAxis, 'tool'>, (slice: UsageSlice, owner: Owner) => string>> = {
  day: ({day}) => day,
  week: ({day}) => (day === 'undated' ? day : mondayOf(day)),
  month: ({day}) => day.slice(0, 7),
  project: (_, {repository, project}) => repository ?? project ?? 'no project',
  session: (_, {sessionId}) => sessionId,
  model: ({model}) => model,
  agent: ({agent}) => agent,
  client: (_, {client}) => client ?? 'unknown',
};

async function keyedSpends(history: History, by: UsageAxis, selection: Selection | undefined): Promise<Keyed[]> {
  if (by === 'tool') {
    return (await history.facet('toolUsage', selection)).flatMap(({sessionId, value}) =>
      value.map((spend) => ({key: spend.tool, sessionId, spend, isNotItemised: spend.tool === NOT_ITEMISED})),
    );
  }
  return (await history.facet('usage', selection)).flatMap((owner) =>
    owner.value.map((spend) => ({
      key: KEYS[by](spend, owner),
      sessionId: owner.sessionId,
      spend,
      isNotItemised: spend.agent === NOT_ITEMISED,
    })),
  );
}

const sumOfKeyed = (items: readonly Keyed[]): Spend => sumSpends(items.map(({spend}) => spend));
const isSpent = ({tokens, costUsd}: Spend): boolean => tokenTotal(tokens) > 0 || Boolean(costUsd);

/** Periods come in order, a week under its Monday; other groups, dearest first. */
export async function usageReport(history: History, by: UsageAxis, selection?: Selection): Promise<UsageReport> {
  const items = (await keyedSpends(history, by, selection)).filter(({spend}) => isSpent(spend) || spend.isPartial);
  const groups = [...Map.groupBy(items, ({key}) => key)]
    .map(([key, members]): UsageGroup => ({
      key,
      sessions: new Set(members.map(({sessionId}) => sessionId)).size,
      ...sumOfKeyed(members),
      bySession: () =>
        new Map([...Map.groupBy(members, ({sessionId}) => sessionId)].map(([id, own]) => [id, sumOfKeyed(own)])),
    }))
    .filter(isSpent)
    .sort((a, b) => (isPeriod(by) ? 0 : (b.costUsd ?? 0) - (a.costUsd ?? 0)) || (a.key < b.key ? -1 : 1));
  return {total: sumOfKeyed(items), notItemised: sumOfKeyed(items.filter(({isNotItemised}) => isNotItemised)), groups};
}
