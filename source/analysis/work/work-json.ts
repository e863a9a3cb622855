import {isoTime} from '../../base/time.js';
import {taskLine} from '../../session/subagents.js';
import {titleLine} from '../../session/title.js';
import {type Spend} from '../../session/usage.js';
import {summaryJson} from '../summary-json.js';
import {type Comparison, type Plan} from './plans.js';
import {type Spot} from './spot.js';
import {type SessionWork, type Week} from './week.js';
import {type FileWork, type SubagentWork} from './work.js';

type Json = Record<string, unknown>;

const spotJson = ({at, agentId, source}: Spot): Json => ({at: isoTime(at), agentId, source});
const spendJson = ({tokens, costUsd, isPartial}: Spend): Json => ({tokens, costUsd, costIsPartial: isPartial});
const fileJson = ({path, added, removed}: FileWork): Json => ({path, added, removed});
const names = (done: Comparison['notPlanned']): string[] => done.map(({name}) => name);

const planJson = ({text, source, isApproved, files, agents}: Plan): Json => ({
  text,
  source,
  approved: isApproved ?? null,
  notTouched: files.notTouched,
  notPlanned: names(files.notPlanned),
  agentsNotStarted: agents.notTouched,
  agentsNotPlanned: names(agents.notPlanned),
});

const subagentJson = (agent: SubagentWork): Json => ({
  id: agent.id,
  type: agent.type,
  task: taskLine(agent.task),
  parentId: agent.parentId ?? null,
  report: agent.report ?? null,
  hasTranscript: agent.hasLog,
  toolCalls: agent.toolCalls,
  failedCalls: agent.failedCalls,
  commands: agent.commands.map(({command, isError}) => ({command, isError})),
  files: agent.files.map(fileJson),
  ...spendJson(agent.spend),
});

export const workJson = ({session, work}: SessionWork): Json => ({
  session: {...summaryJson(session), title: titleLine(work.title)},
  goal: work.goal?.text ?? null,
  recap: work.recap?.text ?? null,
  files: work.files.map(fileJson),
  commits: work.commits.map(({sha = null, subject = null, branch, spot}) => ({
    sha,
    subject,
    branch,
    ...spotJson(spot),
  })),
  pullRequests: work.pullRequests.map(({url}) => ({url})),
  openTasks: work.openTasks.map(({text}) => text),
  subagents: work.subagents.map(subagentJson),
  turns: work.turns.map(({number, prompt, spend, spot}) => ({
    number,
    prompt: titleLine(prompt),
    ...spendJson(spend),
    ...spotJson(spot),
  })),
  plan: work.plan ? planJson(work.plan) : null,
});

export const weekJson = ({repositories}: Week): Json[] =>
  repositories.map(({repository = null, sessions, spend}) => ({
    repository,
    ...spendJson(spend),
    sessions: sessions.map(workJson),
  }));
