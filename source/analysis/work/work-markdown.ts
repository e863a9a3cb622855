import {dotted, formatCost, plural} from '../../base/text/format.js';
import {taskLine} from '../../session/subagents.js';
import {titleLine} from '../../session/title.js';
import {inline, prose} from '../export/markdown-text.js';
import {projectName} from '../selection.js';
import {type Plan} from './plans.js';
import {type SessionWork, type Week} from './week.js';
import {
  costWords,
  leftWords,
  lineCounts,
  planWords,
  rangeWords,
  repositoryWords,
  sessionWords,
  subagentWords,
} from './work-words.js';
import {type SubagentWork, type Work} from './work.js';

const FILES_IN_A_NOTE = 5;
const LAST_COMMANDS = 5;
const LONGEST_QUOTE = 1200;

const bullets = (items: readonly string[], indent = ''): string => items.map((item) => `${indent}- ${item}`).join('\n');
const section = (title: string, ...blocks: string[]): string[] =>
  blocks.some(Boolean) ? [`## ${title}`, ...blocks] : [];
const document = (blocks: readonly string[]): string => blocks.filter(Boolean).join('\n\n');
const quote = (text = ''): string[] => prose(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

/** Escapes would break an address, and a plain one needs none. */
const address = (url: string): string => (/^https?:\/\/[\w./:-]+$/.test(url) ? url : inline(url));
const commitLine = ({sha, subject}: Work['commits'][number]): string =>
  inline([sha?.slice(0, 8), subject].filter(Boolean).join(' ') || '(no message)');

function listed(names: readonly string[], most = Infinity): string {
  const rest = names.length - most;
  return names.slice(0, most).map(inline).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function subagentBlocks(agent: SubagentWork): string[] {
  const commands = agent.commands
    .slice(-LAST_COMMANDS)
    .map(({command, isError}) => `${isError ? 'Failed' : 'Ran'}: ${inline(taskLine(command))}`);
  const files = agent.files.length > 0 ? [`Edited: ${listed(agent.files.map(({path}) => path))}`] : [];
  return [
    `### ${inline(`${agent.type}: ${taskLine(agent.task)}`)}`,
    ...quote(agent.report),
    bullets([subagentWords(agent), ...commands, ...files]),
  ];
}

function planBlocks(plan: Plan): string[] {
  const differences: Array<[string, readonly string[]]> = [
    ['Planned, not changed', plan.files.notTouched],
    ['Changed, not planned', plan.files.notPlanned.map(({name}) => name)],
    ['Subagents planned, not started', plan.agents.notTouched],
    ['Subagents started, not planned', plan.agents.notPlanned.map(({name}) => name)],
  ];
  const lines = differences.flatMap(([title, names]) => (names.length > 0 ? `${title}: ${listed(names)}` : []));
  return [inline(planWords(plan)), bullets(lines), ...prose(plan.text)];
}

export function sessionMarkdown(one: SessionWork): string {
  const {session, work} = one;
  const turns = work.turns.map(
    ({number, prompt, spend}) => `| ${number} | ${formatCost(spend)} | ${inline(titleLine(prompt))} |`,
  );
  return document([
    `# ${inline(titleLine(work.title))}`,
    dotted(inline(projectName(session.repository ?? session.project)), sessionWords(one, inline)),
    ...section('Goal', ...quote(work.goal?.text)),
    ...section('Recap', ...quote(work.recap?.text)),
    ...section('Commits', bullets(work.commits.map(commitLine))),
    ...section('Pull requests', bullets(work.pullRequests.map(({url}) => address(url)))),
    ...section('Open tasks', bullets(work.openTasks.map(({text}) => `[ ] ${inline(text)}`))),
    ...section('Files changed', bullets(work.files.map((file) => `${inline(file.path)} ${lineCounts(file)}`))),
    ...section('Subagents', ...work.subagents.flatMap(subagentBlocks)),
    ...section('Plan', ...(work.plan ? planBlocks(work.plan) : [])),
    ...(turns.length > 0
      ? section(
          'Cost by turn',
          ['| Turn | Cost | Prompt |', '| ---: | ---: | --- |', ...turns].join('\n'),
          dotted(plural(turns.length, 'turn'), costWords(work.spend)),
        )
      : []),
  ]);
}

function noteItem(one: SessionWork): string {
  const {title, recap, commits, pullRequests, openTasks, files} = one.work;
  const mostChanged = files.toSorted((a, b) => b.added + b.removed - a.added - a.removed).map(({path}) => path);
  const details = [
    ...(recap ? [inline(recap.text)] : []),
    ...commits.map((commit) => `Commit ${commitLine(commit)}`),
    ...pullRequests.map(({url}) => `Pull request ${address(url)}`),
    ...(files.length > 0 ? [`${leftWords({files})}: ${listed(mostChanged, FILES_IN_A_NOTE)}`] : []),
    ...openTasks.map(({text}) => `[ ] ${inline(text)}`),
  ];
  return [`**${inline(titleLine(title))}** (${sessionWords(one, inline)})`, bullets(details, '  ')]
    .filter(Boolean)
    .join('\n');
}

/** A note for a stand-up: under each repository, a list item for each session. */
export function weekMarkdown(week: Week): string {
  const repositories = week.repositories.flatMap((it) =>
    section(inline(projectName(it.repository)), repositoryWords(it), bullets(it.sessions.map(noteItem))),
  );
  return document([
    `# ${['Work', rangeWords(week)].filter(Boolean).join(', ')}`,
    ...(repositories.length > 0 ? repositories : ['No session did any work in this time.']),
  ]);
}
