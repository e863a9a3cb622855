import {groupBy} from '../../base/collections.js';
import {sumSpends, tokenTotal, type Spend} from '../../session/usage.js';
import {type History} from '../history.js';
import {type Selection} from '../selection.js';

export const USAGE_AXES = ['day', 'project', 'model', 'agent'] as const;
export type UsageAxis = (typeof USAGE_AXES)[number];
export type UsageGroup = Spend & {readonly key: string; readonly sessions: number};
export type UsageReport = {readonly total: Spend; readonly groups: UsageGroup[]};

/** Days come in order; other groups, dearest first. */
export async function usageReport(history: History, by: UsageAxis, selection?: Selection): Promise<UsageReport> {
  const slices = (await history.facet('usage', selection)).flatMap(({sessionId, project, value}) =>
    value
      .filter(({tokens}) => tokenTotal(tokens) > 0)
      .map((slice) => ({slice, sessionId, key: by === 'project' ? (project ?? 'no project') : slice[by]})),
  );
  const groups = [...groupBy(slices, ({key}) => key)].map(([key, members]) => ({
    key,
    sessions: new Set(members.map(({sessionId}) => sessionId)).size,
    ...sumSpends(members.map(({slice}) => slice)),
  }));
  groups.sort((a, b) => (by === 'day' ? 0 : (b.costUsd ?? 0) - (a.costUsd ?? 0)) || (a.key < b.key ? -1 : 1));
  return {total: sumSpends(groups), groups};
}
