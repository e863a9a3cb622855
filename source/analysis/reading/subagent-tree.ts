import {groupBy, spanOf} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {isHidden, type Row, type Session, type Subagent} from '../../session/model.js';

export type Branch = {readonly agent: Subagent; readonly depth: number; readonly isLast: boolean};

const childrenByParent = memoised(({subagents}: Session) => groupBy(subagents, ({parentId}) => parentId));

/** Each of `roots` followed by all that is under it. A loop, as subagents nest to any depth. */
export function branchesOf(session: Session, roots = childrenByParent(session).get(undefined) ?? []): Branch[] {
  const branches: Branch[] = [];
  const waiting: Branch[] = [];
  const queue = (siblings: readonly Subagent[], depth: number): void => {
    for (const [index, agent] of siblings.toReversed().entries()) waiting.push({agent, depth, isLast: index === 0});
  };
  queue(roots, 0);
  for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
    branches.push(branch);
    queue(childrenByParent(session).get(branch.agent.id) ?? [], branch.depth + 1);
  }
  return branches;
}

export const periodOf = memoised(({rows}: Subagent) =>
  spanOf(
    rows
      .filter((row) => !isHidden(row))
      .flatMap((row) => [row.at, row.kind === 'tool' ? row.call.result?.at : undefined]),
  ),
);

/** Its last reply, or what its SubagentStop event says that was. */
export const lastMessageOf = ({rows}: Subagent): Row | undefined =>
  rows.findLast(
    (row) => row.text && (row.kind === 'reply' || (row.kind === 'event' && row.event.event === 'SubagentStop')),
  );
