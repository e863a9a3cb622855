import {spanOf, sumOf} from '../../base/collections.js';
import {memoised} from '../../base/memo.js';
import {
  isHidden,
  isTeammateId,
  rowsOfKind,
  threadsOf,
  type Row,
  type Session,
  type Subagent,
} from '../../session/model.js';
import {spendOf, type Spend} from '../../session/usage.js';
import {callCountOf, starterRowOf} from './links.js';

export type Branch = {readonly agent: Subagent; readonly depth: number; readonly isLast: boolean};

const childrenByParent = memoised(({subagents}: Session) => Map.groupBy(subagents, ({parentId}) => parentId));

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

const spanOfRows = (rows: readonly Row[]): ReturnType<typeof spanOf> =>
  spanOf(
    rows
      .filter((row) => !isHidden(row))
      .flatMap((row) => [row.at, row.kind === 'tool' ? row.call.result?.at : undefined]),
  );

export const periodOf = memoised(({rows}: Subagent) => spanOfRows(rows));

/** Its time without the waits between one task or message and the next. */
export const workingTimeOf = memoised(({rows}: Subagent): number | undefined => {
  let tasks = 0;
  const byTask = Map.groupBy(
    rows,
    (row) => (tasks += Number(row.kind === 'prompt' || (row.kind === 'notice' && row.topic === 'peer'))),
  );
  const spans = [...byTask.values()].map(spanOfRows).filter(({startedAt}) => startedAt !== undefined);
  return spans.length > 0 ? sumOf(spans, ({startedAt, endedAt}) => endedAt! - startedAt!) : undefined;
});

/** What a subagent answered: its last reply, else what its parent or its SubagentStop event says that was. */
export function reportOf(session: Session, agent: Subagent): string | undefined {
  const result = starterRowOf(session, agent)?.call.result;
  const received = result?.report?.text ?? (result?.isReceipt ? taskReports(session).get(agent.id) : result?.text);
  const last = agent.rows.findLast(({kind}) => kind === 'reply' || kind === 'tool');
  const stop = agent.rows.findLast((row) => row.text && row.kind === 'event' && row.event.event === 'SubagentStop');
  const lastReply = agent.rows.findLast(({kind}) => kind === 'reply');
  // A stream and a progress record leave out the final reply, so there an earlier remark is no report.
  return (
    (last?.kind === 'reply' ? last.text : undefined) ??
    stop?.text ??
    (agent.evidence === 'transcript' ? (lastReply?.text ?? received) : (received ?? lastReply?.text))
  );
}

const taskReports = memoised(
  (session: Session) =>
    new Map(
      threadsOf(session).flatMap(({rows}) =>
        rowsOfKind(rows, 'notice')
          .filter(({topic}) => topic === 'task')
          .map(({label, text}) => [label, text]),
      ),
    ),
);

/** What each subagent spent itself. One that a fork inherited was paid for by the fork's origin. */
export const spendOfAgent = (session: Session, {id}: Subagent): Spend => spendOf(usageByAgent(session).get(id) ?? []);

const usageByAgent = memoised(({usage}: Session) => Map.groupBy(usage, ({agent}) => agent));

/** Its calls as its log shows them, or as its parent was told. */
export const callsMadeBy = (session: Session, agent: Subagent): number =>
  agent.evidence === 'none' ? (starterRowOf(session, agent)?.call.result?.report?.toolCalls ?? 0) : callCountOf(agent);

/** A teammate can run as a session of its own. */
export const whyNoLog = ({id}: Pick<Subagent, 'id'>): string =>
  isTeammateId(id) ? 'its transcript is a separate session, or is gone' : 'its transcript is gone';
