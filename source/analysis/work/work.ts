import {type Todo} from '../../formats/action.js';
import {
  callRowsOf,
  isHidden,
  rowsOfKind,
  threadsOf,
  type Session,
  type Subagent,
  type Thread,
} from '../../session/model.js';
import {taskLine} from '../../session/subagents.js';
import {titleLine, uncutCaption} from '../../session/title.js';
import {spendOf, type Spend} from '../../session/usage.js';
import {type FacetContext} from '../facet.js';
import {changedFiles} from '../reading/changed-files.js';
import {type LineCounts} from '../reading/edits.js';
import {starterRowOf} from '../reading/links.js';
import {callsMadeBy, reportOf, spendOfAgent} from '../reading/subagent-tree.js';
import {turnsOf} from '../turns.js';
import {callsInOrder} from './calls.js';
import {commitsOf, pullRequestOf, type MadeCommit} from './git.js';
import {openTasksOf} from './open-tasks.js';
import {plansOf, type Plan} from './plans.js';
import {spotOf, type Spot, type Spotted} from './spot.js';

type Counts = FacetContext['counts'];
type Text = Spotted<{readonly text: string}>;
export type FileWork = Spotted<LineCounts & {readonly path: string}>;
export type TurnWork = Spotted<{readonly number: number; readonly prompt: string; readonly spend: Spend}>;

/** What a subagent said, beside what its log shows that it did. */
export type SubagentWork = Pick<Subagent, 'id' | 'type' | 'task' | 'parentId'> & {
  readonly report?: string;
  readonly hasLog: boolean;
  readonly toolCalls: number;
  readonly failedCalls: number;
  readonly commands: ReadonlyArray<Spotted<{readonly command: string; readonly isError: boolean}>>;
  readonly files: readonly FileWork[];
  readonly spend: Spend;
  readonly spot?: Spot;
};

/** What a session left. No text in it is cut, so that it can be masked first. */
export type Work = {
  readonly title: string;
  readonly goal?: Text;
  readonly recap?: Text;
  readonly files: readonly FileWork[];
  readonly commits: ReadonlyArray<Spotted<MadeCommit>>;
  readonly pullRequests: ReadonlyArray<Spotted<{readonly url: string}>>;
  readonly openTasks: ReadonlyArray<Spotted<Todo>>;
  readonly subagents: readonly SubagentWork[];
  readonly turns: readonly TurnWork[];
  /** The latest. */
  readonly plan?: Plan;
  readonly spend: Spend;
};

const filesOf = (session: Session, threads: readonly Thread[], counts: Counts): FileWork[] =>
  changedFiles(
    session,
    threads.map(({id, rows}) => ({id, rows: rows.filter(counts)})),
  ).map(({path, added, removed, changes}) => {
    const {row, agentId} = changes.at(-1)!;
    return {path, added, removed, spot: spotOf(row, agentId)};
  });

function pullRequestsOf(session: Session, counts: Counts): Work['pullRequests'] {
  const links = rowsOfKind(session.main.rows, 'notice').map((row) => ({row, agentId: undefined}));
  // The client repeats its link records all through a log, so the first mention of each says when it was opened.
  const first = new Map<string, Spotted<{url: string}> | undefined>();
  for (const {row, agentId} of [...callsInOrder(session), ...links]) {
    const url = pullRequestOf(row);
    if (url && !first.has(url)) first.set(url, counts(row) ? {url, spot: spotOf(row, agentId)} : undefined);
  }
  return [...first.values()].flatMap((request) => request ?? []);
}

function subagentWork(session: Session, agent: Subagent, counts: Counts): SubagentWork[] {
  const {id, type, parentId, rows} = agent;
  const starter = starterRowOf(session, agent);
  const opening = rows.find((row) => !isHidden(row));
  const first = starter ?? opening;
  if (agent.isInternal || (first && !counts(first))) return [];
  const calls = callRowsOf(rows);
  const commands = calls.flatMap((row) => {
    const {action, result} = row.call;
    return action.kind === 'shell'
      ? [{command: action.command, isError: result?.isError ?? false, spot: spotOf(row, id)}]
      : [];
  });
  return [
    {
      id,
      type,
      parentId,
      task: uncutCaption(agent.task, starter ? [...rows, starter] : rows, taskLine),
      report: reportOf(session, agent),
      hasLog: agent.evidence !== 'none',
      toolCalls: callsMadeBy(session, agent),
      failedCalls: calls.filter(({call}) => call.result?.isError).length,
      commands,
      files: filesOf(session, [agent], () => true),
      spend: spendOfAgent(session, agent),
      spot: opening ? spotOf(opening, id) : starter && spotOf(starter, parentId),
    },
  ];
}

function turnWork(session: Session, counts: Counts): TurnWork[] {
  return turnsOf(session).flatMap(({number, prompt, rows, usage}) => {
    const first = rows.find((row) => !isHidden(row)) ?? rows[0];
    const counted = usage.filter(counts);
    const isCounted = counted.length > 0 || (prompt && counts(prompt));
    return first && isCounted
      ? [{number, prompt: prompt?.text ?? '', spend: spendOf(counted), spot: spotOf(first)}]
      : [];
  });
}

/** `counts` leaves out what lies outside a range of time, or was copied from another session. */
export function workOf(session: Session, {counts}: Pick<FacetContext, 'counts'> = {counts: () => true}): Work {
  const {rows} = session.main;
  const prompts = rowsOfKind(rows, 'prompt');
  const goal = prompts.findLast((prompt) => prompt.goal) ?? prompts[0];
  const recap = rows.findLast((row) => row.kind === 'notice' && row.topic === 'recap' && counts(row));
  return {
    title: uncutCaption(session.title, rows, titleLine),
    goal: goal && {text: goal.goal ?? goal.text, spot: spotOf(goal)},
    recap: recap && {text: recap.text, spot: spotOf(recap)},
    files: filesOf(session, threadsOf(session), counts),
    commits: callsInOrder(session).flatMap(({row, agentId}) =>
      counts(row) ? commitsOf(row.call).map((commit) => ({...commit, spot: spotOf(row, agentId)})) : [],
    ),
    pullRequests: pullRequestsOf(session, counts),
    openTasks: openTasksOf(session),
    subagents: session.subagents.flatMap((agent) => subagentWork(session, agent, counts)),
    turns: turnWork(session, counts),
    plan: plansOf(session).at(-1),
    spend: spendOf(session.usage.filter(counts)),
  };
}
