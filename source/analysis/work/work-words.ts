// The wording that the screen and the Markdown share.
import {dotted, formatCost, plural, shortId} from '../../base/text/format.js';
import {localDay} from '../../base/time.js';
import {partialReason, type Spend} from '../../session/usage.js';
import {sumCounts, type LineCounts} from '../reading/edits.js';
import {whyNoLog} from '../reading/subagent-tree.js';
import {type Range} from '../selection.js';
import {PLAN_MODE} from './plan-statements.js';
import {type Plan} from './plans.js';
import {type RepositoryWork, type SessionWork} from './week.js';
import {type SubagentWork, type Work} from './work.js';

const some = (count: number, noun: string): string | false => count > 0 && plural(count, noun);

export const lineCounts = ({added, removed}: LineCounts): string => `+${added} -${removed}`;

function days(start: number | undefined, end: number | undefined): string {
  return [...new Set([start, end].flatMap((at) => (at === undefined ? [] : localDay(at))))].join(' to ');
}

export const rangeWords = ({since, until}: Range): string =>
  since === undefined ? '' : days(since, until && until - 1);

export const costWords = (spend: Spend): string =>
  spend.isPartial ? `${formatCost(spend)} (${partialReason(spend)})` : formatCost(spend);

/** `safe` is applied to the words that come from the log. */
export const sessionWords = ({session, work}: SessionWork, safe: (text: string) => string = String): string =>
  dotted(
    session.branch !== 'HEAD' && safe(session.branch ?? ''),
    days(session.startedAt, session.endedAt),
    safe(shortId(session.id)),
    formatCost(work.spend),
  );

export const leftWords = ({files = [], commits = [], pullRequests = [], openTasks = []}: Partial<Work>): string =>
  dotted(
    some(commits.length, 'commit'),
    some(pullRequests.length, 'pull request'),
    files.length > 0 && `${plural(new Set(files.map(({path}) => path)).size, 'file')} ${lineCounts(sumCounts(files))}`,
    some(openTasks.length, 'open task'),
  );

export function repositoryWords({sessions, spend}: RepositoryWork): string {
  const works = sessions.map(({work}) => work);
  const all = {
    files: works.flatMap(({files}) => files),
    commits: works.flatMap(({commits}) => commits),
    pullRequests: works.flatMap(({pullRequests}) => pullRequests),
    openTasks: works.flatMap(({openTasks}) => openTasks),
  };
  return dotted(plural(sessions.length, 'session'), leftWords(all), formatCost(spend));
}

/** What a subagent really did, to be read beside its report. */
export function subagentWords({id, hasLog, toolCalls, failedCalls, commands, files, spend}: SubagentWork): string {
  if (!hasLog) return dotted(whyNoLog({id}), toolCalls > 0 && `${plural(toolCalls, 'call')} by its own count`);
  return dotted(
    plural(toolCalls, 'call') + (failedCalls > 0 ? `, ${failedCalls} failed` : ''),
    commands.length > 0 ? `ran ${plural(commands.length, 'command')}` : 'ran no command',
    files.length > 0 ? `edited ${plural(files.length, 'file')}` : 'edited no file',
    formatCost(spend),
  );
}

export const planWords = ({source, isApproved}: Plan): string =>
  dotted(
    "The agent's own statement",
    source === PLAN_MODE ? 'from plan mode' : source,
    source === PLAN_MODE && (isApproved === undefined ? 'not answered' : isApproved ? 'approved' : 'not approved'),
  );
